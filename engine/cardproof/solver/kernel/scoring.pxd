cimport cython

from cardproof.solver.kernel.games cimport HIGHEST, Game, pile_starts
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, number, u64, word

@cython.final
cdef class Scorer:
    cdef Game game
    cdef i64 founded, reserve, spaces, talon, piles_needed, wraps, lowest_foundation
    cdef i64 waste, waste_over_lower, waste_lowness
    cdef i64 order[34]
    cdef u64 lower_in_suit[52]

    @cython.locals(is_endgame=bint)
    cdef i64 score(self, u64 tableau, u64 founded, u64 bottoms, u64 rest) noexcept nogil
    cdef inline i64 _score_waste(self, u64 talon, i64 size) noexcept nogil
