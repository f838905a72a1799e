cimport cython

from cardproof.solver.search.game cimport Table
from cardproof.solver.search.intrinsics cimport bit, count, i64, mix, number, u64, word
from cardproof.solver.suits.packing cimport (
    ALL, BASES, DIGGING_ANSWERS, LANE, MOST_RESERVE, MOST_TALON, RANKS, higher_cards, rank_up,
    ranks_of, reserve_size, tally, talon_size, waste_size,
)

cdef i64 fewest_piles(u64 allowed, u64 needed) noexcept nogil
cdef bint can_build(u64 allowed, u64 needed, u64 card, i64 piles) noexcept nogil

@cython.final
cdef class Digger:
    cdef Table failures
    cdef i64 piles, talon_slots
    cdef u64 talon[MOST_TALON]
    cdef u64 founded
    cdef u64 waste[MOST_TALON + 1]
    cdef u64 stock[MOST_TALON + 1]
    cdef u64 reserve[MOST_RESERVE + 1]
    cdef u64 questions[DIGGING_ANSWERS]
    cdef u64 answers[DIGGING_ANSWERS]

    cdef bint is_buried(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef void list_failures(self, Table failures, u64 details) noexcept
    @cython.locals(answer=bint)
    cdef bint _digs_out(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef bint _by_waste(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef bint _by_reserve(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef inline bint _can_play(self, u64 card, u64 hidden, u64 unsure) noexcept nogil
