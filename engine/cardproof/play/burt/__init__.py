"""Burt's Game in the terminal."""
