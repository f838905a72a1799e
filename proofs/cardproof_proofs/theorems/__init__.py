"""Every module in here, at any depth, is searched for theorems. The first level is the game."""
