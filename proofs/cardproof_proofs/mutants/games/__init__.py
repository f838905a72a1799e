"""One module for each game or part of the engine, with its planted bugs in `GAME`."""
