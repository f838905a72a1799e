cimport cython

from cardproof.solver.search.game cimport Game, Table
from cardproof.solver.search.intrinsics cimport i64, mix, number, u64, word
from cardproof.solver.search.packing cimport (
    LOOKAHEAD_DEPTH, MOST_RESULTS, WORDS, is_marked, marked, unmarked,
)

cdef i64 _LOST, _REACHED, _GIVEN_UP

@cython.final
cdef class Lookahead:
    cdef readonly Game game
    cdef readonly Lookahead coarser
    cdef public Table table
    cdef u64[::1] hopes
    cdef u64 stack[LOOKAHEAD_DEPTH][WORDS]
    cdef i64 depth, patience
    cdef readonly i64 spent

    cdef bint is_lost(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    @cython.locals(is_fresh=bint)
    cdef i64 _ask(self, u64 a, u64 b, u64 c, u64 d, i64 patience) noexcept nogil
    cdef inline bint _push_unanswered(self, i64 results) noexcept nogil
    cdef inline u64 _hash(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef inline i64 _slot(self, u64 hope) noexcept nogil
