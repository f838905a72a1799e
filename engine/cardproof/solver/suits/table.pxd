cimport cython

from cardproof.solver.search.game cimport Table
from cardproof.solver.search.intrinsics cimport i64, mix, number, prefetch, u64, word
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS
from cardproof.solver.suits.packing cimport (
    BUILT, DETAILS, HIGH, LANE, LOW, RANKS, redeals_made, talon_size, waste_size,
)

cdef class SuitsTable(Table):
    cdef i64 draw, passes, base, kind
    cdef i64 homes[MOST_RESULTS]

    cdef void prepare(self, i64 index, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef bint has(self, i64 index, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef bint admit(self, i64 index, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef bint add(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cpdef copy_from(self, Table old, i64 start, i64 stop)
    cpdef i64 export(self, i64 start, i64 stop, u64[::1] records)
    cdef inline bint _deals_to(self, u64 earlier, u64 later) noexcept nogil
    @cython.locals(is_alike=bint)
    cdef inline i64 _place_for(
        self, i64 at, u64 built, u64 low, u64 high, u64 details
    ) noexcept nogil
    cdef inline u64 _by_rank(self, u64 cards) noexcept nogil
