"""A game of Burt's Game in progress."""
