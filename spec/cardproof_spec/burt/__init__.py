"""Burt's Game: cards, the table, the rules of play, and what always holds."""
