"""Odds and the study of card counting, as text and as a plot."""
