"""Checks a loss in the exact game and the counted game, under any rules."""
