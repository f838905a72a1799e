"""Makes a line of the pairs games short."""
