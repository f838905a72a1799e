"""A game of Canfield in progress, on a screen or with real cards."""
