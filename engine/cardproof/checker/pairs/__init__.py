"""Checks a loss in the twin game and the layout game."""
