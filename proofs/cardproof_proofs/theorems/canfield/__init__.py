"""Theorems about Canfield. Each holds for all 96 supported rule sets unless it says otherwise."""
