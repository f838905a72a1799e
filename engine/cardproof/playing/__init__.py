"""Games in progress, with their history and saves. It needs no terminal."""
