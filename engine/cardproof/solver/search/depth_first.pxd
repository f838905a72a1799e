cimport cython

from cardproof.solver.search.game cimport Game, Table
from cardproof.solver.search.intrinsics cimport i64, number, u64
from cardproof.solver.search.lookahead cimport Lookahead
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS, is_marked, marked, unmarked

@cython.final
cdef class DepthFirst:
    cdef readonly Game game
    cdef public Table table
    cdef public Lookahead lookahead
    cdef u64[:, ::1] stack
    cdef i64 best_row
    cdef readonly i64 depth, states, best

    cdef void _run(self, i64 stop) noexcept nogil
    cdef inline bint _is_lost(self, u64 a, u64 b, u64 c, u64 d) noexcept nogil
    cdef void _push_new(self, i64 results) noexcept nogil
    cdef inline bint _stack_is_full(self) noexcept nogil
