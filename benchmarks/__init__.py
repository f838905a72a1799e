"""Measurements of speed and memory. They run from a checkout and are not installed."""
