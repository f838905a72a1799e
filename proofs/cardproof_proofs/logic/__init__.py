"""Facts, the rules that make them, and convenient ways to write a theorem."""
