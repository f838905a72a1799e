cimport cython

from cardproof.solver.kernel.games cimport Game
from cardproof.solver.kernel.intrinsics cimport bit, i64, number, u64
from cardproof.solver.kernel.table cimport Table

cdef i64 _MOST_WORDS_PUSHED

@cython.final
cdef class DepthFirst:
    cdef readonly Game game
    cdef public Table table
    cdef u64[::1] stack
    cdef i64 champion
    cdef readonly i64 depth, states, best

    cdef void _run(self, i64 stop) noexcept nogil
    cdef void _push_new(self, i64 size) noexcept nogil
    cdef inline bint _table_is_full(self) noexcept nogil
    cdef inline bint _stack_is_full(self) noexcept nogil
