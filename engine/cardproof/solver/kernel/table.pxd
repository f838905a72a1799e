cimport cython

from cardproof.solver.kernel.intrinsics cimport bit, i64, lowest, mix, number, prefetch, u64, word

@cython.final
cdef class Table:
    cdef u64[::1] words
    cdef readonly i64 slots, used
    cdef readonly bint redeals, uses_reach
    cdef u64 key_bits
    cdef i64 draw
    cdef u64 staged[2560]

    cdef void stage(self, i64 at, u64 tableau, u64 bottoms, u64 rest) noexcept nogil
    cdef bint admit(self, i64 at) noexcept nogil
    cpdef copy_from(self, Table old, i64 start, i64 stop)
    cpdef i64 export(self, i64 start, i64 stop, u64[::1] records)
    cdef inline i64 _home(self, u64 first, u64 second) noexcept nogil
    cdef inline i64 _find(self, u64 first, u64 second, i64 slot) noexcept nogil
    cdef void _copy(self, Table old, i64 start, i64 stop) noexcept nogil
    cdef i64 _export(self, i64 slot, u64[::1] records, i64 at) noexcept nogil
