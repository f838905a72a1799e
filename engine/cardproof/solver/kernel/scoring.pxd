cimport cython

from cardproof.solver.kernel.games cimport Game, pile_starts
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, lowest, number, u64, word

@cython.final
cdef class Scorer:
    cdef Game game
    cdef i64 weights[32]
    cdef i64 order[34]
    cdef u64 lower_in_suit[52]
    cdef i64 size

    @cython.locals(score=i64)
    cdef i64 score(self, u64 tableau, u64 founded, u64 bottoms, u64 rest) noexcept nogil
