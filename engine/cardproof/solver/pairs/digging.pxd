cimport cython

from cardproof.solver.pairs.packing cimport (
    ALL, CARDS, DIGGING_ANSWERS, MOST_RESERVE, MOST_TALON, PAIRS, PILES,
)
from cardproof.solver.search.intrinsics cimport bit, count, i64, mix, number, u64, word

cdef u64 run_ends(u64 allowed, u64 needed) noexcept nogil
cdef i64 fewest_piles(u64 allowed, u64 needed) noexcept nogil
cdef bint can_place(u64 allowed, u64 needed, u64 card) noexcept nogil

@cython.final
cdef class Digger:
    cdef u64 questions[DIGGING_ANSWERS]
    cdef u64 answers[DIGGING_ANSWERS]
    cdef u64 higher[CARDS]
    cdef i64 talon[MOST_TALON]
    cdef i64 talon_size
    cdef u64 founded
    cdef u64 waste[MOST_TALON + 1]
    cdef u64 waste_blocks[MOST_TALON + 1]
    cdef u64 stock[MOST_TALON + 1]
    cdef u64 stock_blocks[MOST_TALON + 1]
    cdef u64 reserve[MOST_RESERVE + 1]
    cdef u64 reserve_blocks[MOST_RESERVE + 1]

    cdef bint is_buried(self, u64 played, u64 founded, i64 waste, i64 reserve) noexcept nogil
    @cython.locals(answer=bint)
    cdef bint _can_dig(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef inline bint _by_waste(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef inline bint _by_reserve(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef inline bint _can_play(self, u64 card, u64 hidden, u64 blocked, u64 unsure) noexcept nogil
