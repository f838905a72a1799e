cimport cython

from cardproof.solver.family.game cimport FamilyGame
from cardproof.solver.family.packing cimport (
    HIGH_SUITS, HIGHEST, LANE, LOW_SUITS, RANKS, higher_cards, piles_needed, redeals_made,
    reserve_size, talon_size, tally, waste_size,
)
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, number, u64, word

@cython.final
cdef class FamilyScorer:
    cdef FamilyGame game
    cdef u64 reserve_cards
    cdef i64 founded, lowest_foundation, reserve, talon, waste, redeals, spaces, piles_needed
    cdef i64 wraps, mixed_links, blocked, waste_over_lower, waste_lowness

    @cython.locals(over_lower=i64)
    cdef i64 score(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
