"""Theorems that tie the engine to the specification."""
