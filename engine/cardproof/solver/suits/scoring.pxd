cimport cython

from cardproof.solver.search.intrinsics cimport bit, count, i64, number, u64, word
from cardproof.solver.suits.games cimport SuitsGame
from cardproof.solver.suits.packing cimport (
    HIGHEST, HIGH_SUITS, LANE, LOW_SUITS, RANKS, higher_cards, piles_needed, redeals_made,
    reserve_size, tally, talon_size, waste_size,
)

@cython.final
cdef class Scorer:
    cdef SuitsGame game
    cdef u64 reserve_cards
    cdef i64 founded, lowest_foundation, reserve, talon, waste, redeals, spaces, piles_needed
    cdef i64 wraps, mixed_links, blocked, waste_over_lower, waste_lowness

    @cython.locals(over_lower=i64)
    cdef i64 score(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
