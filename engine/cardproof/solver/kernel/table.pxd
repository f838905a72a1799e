cimport cython

from cardproof.solver.kernel.intrinsics cimport bit, i64, lowest, mix, number, prefetch, u64, word
from cardproof.solver.kernel.packing cimport (
    ALL, CARDS, CARD_BITS, HEIGHT_BITS, KEY_BOTTOMS, KEY_FIRST_HEIGHT, KEY_REACH, KEY_REMAINDER,
    MOST_RESULTS, PAIRS, SLOT_WORDS, all_heights, crossed_pairs, details_of, waste_size,
)

cdef i64 _MOST_PERCENT_USED
cdef u64 _WHOLE_REACH, _LOW_HALF, _HIGH_HALF, _HALF_BITS

@cython.final
cdef class Table:
    cdef u64[::1] words
    cdef readonly i64 slots, used
    cdef readonly bint redeals, uses_reach
    cdef u64 key_bits
    cdef i64 draw
    cdef u64 firsts[MOST_RESULTS]
    cdef u64 seconds[MOST_RESULTS]
    cdef u64 reaches[MOST_RESULTS]
    cdef i64 homes[MOST_RESULTS]

    cdef void prepare(self, i64 index, u64 tableau, u64 bottoms, u64 details) noexcept nogil
    cdef bint admit(self, i64 index) noexcept nogil
    cdef bint has(self, i64 index) noexcept nogil
    cpdef bint is_full(self) noexcept nogil
    cpdef copy_from(self, Table old, i64 start, i64 stop)
    cdef bint is_used(self, i64 slot) noexcept nogil
    cdef u64 tableau_in(self, i64 slot) noexcept nogil
    cdef u64 bottoms_in(self, i64 slot) noexcept nogil
    cdef u64 details_in(self, i64 slot) noexcept nogil
    cdef i64 waste_in(self, i64 slot, i64 half) noexcept nogil
    cdef inline u64 _joined(self, u64 reach, u64 known) noexcept nogil
    cdef inline i64 _home(self, u64 first, u64 second) noexcept nogil
    cdef inline i64 _find(self, u64 first, u64 second, i64 slot) noexcept nogil
    cdef void _copy(self, Table old, i64 start, i64 stop) noexcept nogil
