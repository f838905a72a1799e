"""Checks certificates."""
