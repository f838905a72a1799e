cimport cython

from cardproof.solver.kernel.games cimport KernelGame
from cardproof.solver.kernel.intrinsics cimport i64, mix, number, u64, word
from cardproof.solver.kernel.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, LOOKAHEAD_DEPTH, MOST_RESULTS, POSITION_WORDS, TABLEAU, is_marked,
    marked, unmarked, without_move,
)
from cardproof.solver.kernel.table cimport Table

cdef i64 _PATIENCE

@cython.final
cdef class Lookahead:
    cdef readonly KernelGame game
    cdef readonly Lookahead coarser
    cdef public Table table
    cdef u64[::1] hopes
    cdef u64 stack[LOOKAHEAD_DEPTH][POSITION_WORDS]
    cdef i64 depth
    cdef readonly i64 states

    @cython.locals(is_fresh=bint)
    cpdef bint is_lost(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef inline bint _push_unanswered(self, i64 results) noexcept nogil
    cdef inline u64 _hash(self, u64 tableau, u64 bottoms, u64 details) noexcept nogil
    cdef inline i64 _slot(self, u64 hope) noexcept nogil
