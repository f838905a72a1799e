"""One module for each game, with its planted bugs in `GAME`."""
