"""Canfield in the terminal."""
