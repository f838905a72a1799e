"""The player's inner loops: Python that Cython compiles. Nothing here is public."""
