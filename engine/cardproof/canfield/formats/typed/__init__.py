"""Deals and move lists as people type them, and as reports print them."""
