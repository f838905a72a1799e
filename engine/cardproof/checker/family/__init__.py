"""Confirms a loss in the games of docs/family.md, under any rules."""
