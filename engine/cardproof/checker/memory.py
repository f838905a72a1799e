"""Memory for a set of records."""

import mmap
from contextlib import suppress


def zeros(length: int) -> memoryview:
    """A large block costs nothing until it is touched, since a header may overstate its count."""
    if length < 2**20:
        return memoryview(bytearray(length))
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(mmap.mmap(-1, length))
    block = mmap.mmap(-1, length, mmap.MAP_PRIVATE)
    with suppress(OSError):
        block.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(block)
