cimport cython

from cardproof.solver.pairs.games cimport PairsGame, pile_starts
from cardproof.solver.pairs.packing cimport (
    CARDS, HIGHEST, MOST_TALON, PILES, SUITS, foundation_height, reserve_size, waste_size,
)
from cardproof.solver.search.intrinsics cimport bit, count, i64, number, u64, word

cdef i64 _lowest_height(u64 details) noexcept nogil

@cython.final
cdef class Scorer:
    cdef PairsGame game
    cdef i64 founded, reserve, spaces, talon, piles_needed, wraps, lowest_foundation
    cdef i64 waste, waste_over_lower, waste_lowness
    cdef i64 order[MOST_TALON]
    cdef u64 lower_in_suit[CARDS]

    @cython.locals(is_endgame=bint)
    cdef i64 score(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef inline i64 _score_waste(self, u64 talon, i64 size) noexcept nogil
