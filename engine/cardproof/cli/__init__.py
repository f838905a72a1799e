"""Argument parsing and printing. Nothing here is public."""
