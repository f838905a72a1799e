cimport cython

from cardproof.solver.kernel.games cimport KernelGame, both_twins, pairs_of, parents, renamed, tally
from cardproof.solver.kernel.intrinsics cimport count, i64, mix, number, prefetch, u64, word
from cardproof.solver.kernel.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, LOOKAHEAD_DEPTH, MOST_RESULTS, POSITION_WORDS, TABLEAU, all_heights,
    all_sizes, details_of, is_marked, marked, reserve_size, unmarked, waste_size,
)

cdef u64 _OPEN, _HOPELESS
cdef i64 _PATIENCE

@cython.final
cdef class Lookahead:
    cdef KernelGame game
    cdef Lookahead coarser
    cdef u64[::1] memory
    cdef u64 stack[LOOKAHEAD_DEPTH][POSITION_WORDS]
    cdef i64 depth
    cdef readonly i64 states

    cdef bint is_hopeless(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef inline u64 _stripped(self, u64 tableau, u64 founded, u64 bottoms) noexcept nogil
    cdef inline bint _push_successors(self, i64 results) noexcept nogil
    cdef inline u64 _key_of_result(self, i64 index) noexcept nogil
    cdef inline u64 _key(self, u64 tableau, u64 bottoms, u64 details) noexcept nogil
    cdef inline i64 _slot(self, u64 key) noexcept nogil
    cdef inline void _remember(self, i64 row, u64 answer) noexcept nogil
