from cardproof.solver.search.intrinsics cimport i64, number, u64
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS

cdef class Table:
    cdef u64[::1] words
    cdef readonly i64 nbytes, slots, room

    cdef void prepare(self, i64 index, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef bint has(self, i64 index, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef bint admit(self, i64 index, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cpdef copy_from(self, Table old, i64 start, i64 stop)
    cpdef i64 export(self, i64 start, i64 stop, u64[::1] records)

cdef class Game:
    cdef public object start
    cdef public i64 goal
    cdef readonly i64 fineness
    cdef u64 move_bits
    cdef bint lists_best_first
    cdef u64 results[MOST_RESULTS][WORDS]

    cdef i64 expand(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef i64 worth(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef void relax(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef bint may_refute(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef bint skips(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
