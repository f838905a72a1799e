"""Solving many deals."""
