cimport cython

from cardproof.burt.kernel.census cimport Census
from cardproof.burt.kernel.packing cimport LANES, VALUES, i64

@cython.final
cdef class Tally:
    cdef Census census
    cdef i64[::1] tags
    cdef double[::1] sequences, deals
    cdef readonly i64 lowest, counts
    cdef readonly double[::1] favourable, gain, hands, net
    cdef readonly unsigned char[::1] has_edge

    @cython.locals(others=i64, count=i64, value=i64, tens=i64, place=i64, left=i64, at=i64)
    cdef void _add_row(self, i64 row) noexcept nogil
