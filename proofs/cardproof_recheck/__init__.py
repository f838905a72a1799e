"""Checks an exported derivation again. It shares no code with the kernel, tactics or runner."""
