"""Theorems about Burt's Game."""
