cimport cython

from cardproof.solver.kernel.games cimport Game, both_twins, pairs_of, parents, renamed, tally
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, mix, number, prefetch, u64, word

cdef u64 _OPEN, _HOPELESS
cdef i64 _STACK_WORDS, _PATIENCE

@cython.final
cdef class Lookahead:
    cdef Game game
    cdef Lookahead coarser
    cdef u64[::1] memory
    cdef u64 stack[16384]
    cdef i64 depth
    cdef readonly i64 states

    cdef bint is_hopeless(self, u64 tableau, u64 founded, u64 bottoms, u64 rest) noexcept nogil
    cdef inline u64 _stripped(self, u64 tableau, u64 founded, u64 bottoms) noexcept nogil
    cdef inline bint _push_successors(self, i64 size) noexcept nogil
    cdef inline u64 _key(self, u64 tableau, u64 bottoms, u64 rest) noexcept nogil
    cdef inline i64 _slot(self, u64 key) noexcept nogil
    cdef inline void _remember(self, i64 at, u64 answer) noexcept nogil
