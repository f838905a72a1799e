cimport cython

from cardproof.solver.kernel.games cimport KernelGame
from cardproof.solver.kernel.intrinsics cimport i64, number, u64
from cardproof.solver.kernel.lookahead cimport Lookahead
from cardproof.solver.kernel.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, MOST_RESULTS, POSITION_WORDS, TABLEAU, is_marked, marked,
)
from cardproof.solver.kernel.table cimport Table

@cython.final
cdef class DepthFirst:
    cdef readonly KernelGame game
    cdef public Table table
    cdef public Lookahead lookahead
    cdef u64[:, ::1] stack
    cdef i64 best_row
    cdef readonly i64 depth, states, best

    cdef void _run(self, i64 stop) noexcept nogil
    cdef void _push_new(self, i64 results) noexcept nogil
    cdef inline bint _stack_is_full(self) noexcept nogil
