# packing.py with C types. Each module that cimports these gets its own inlined copy.
from cardproof.solver.search.intrinsics cimport bit, u64

cdef enum:
    WORDS = 4
    MOST_RESULTS = 640
    LOOKAHEAD_DEPTH = 1536

cdef inline u64 marked(u64 first) noexcept nogil:
    return first | bit(63)

cdef inline bint is_marked(u64 first) noexcept nogil:
    return first >> 63 != 0

cdef inline u64 unmarked(u64 first) noexcept nogil:
    return first & ~bit(63)
