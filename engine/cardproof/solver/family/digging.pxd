cimport cython

from cardproof.solver.family.game cimport FamilyGame
from cardproof.solver.family.packing cimport (
    ALL, BASES, DIGGING_ANSWERS, LANE, MOST_RESERVE, MOST_TALON, RANKS, higher_cards, rank_up,
    ranks_of, reserve_size, tally, waste_size,
)
from cardproof.solver.family.table cimport FamilyTable
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, mix, number, u64, word

cdef i64 fewest_piles(u64 allowed, u64 needed) noexcept nogil
cdef bint can_build(u64 allowed, u64 needed, u64 card, i64 piles) noexcept nogil

@cython.final
cdef class FamilyDigger:
    cdef FamilyGame game
    cdef public FamilyTable failures
    cdef u64 founded
    cdef u64 waste[MOST_TALON + 1]
    cdef u64 stock[MOST_TALON + 1]
    cdef u64 reserve[MOST_RESERVE + 1]
    cdef u64 questions[DIGGING_ANSWERS]
    cdef u64 answers[DIGGING_ANSWERS]

    cdef bint is_buried(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    @cython.locals(answer=bint)
    cdef bint _digs_out(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef bint _by_waste(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef bint _by_reserve(self, i64 waste, i64 reserve, i64 stock) noexcept nogil
    cdef inline bint _can_play(self, u64 card, u64 hidden, u64 unsure) noexcept nogil
