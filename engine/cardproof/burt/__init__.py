"""Burt's Game."""
