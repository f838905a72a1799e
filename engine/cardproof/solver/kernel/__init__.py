"""The search loops: Python that Cython compiles. Nothing here is public."""
