cimport cython

from cardproof.solver.kernel.games cimport Game, tally
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, mix, number, prefetch, u64, word
from cardproof.solver.kernel.lookahead cimport Lookahead
from cardproof.solver.kernel.scoring cimport Scorer

cdef i64 _SCORES, _LAYERS
cdef u64 _LINK

@cython.final
cdef class Hunt:
    cdef readonly Game game
    cdef Scorer scorer
    cdef Lookahead lookahead
    cdef u64[::1] nodes, seen
    cdef unsigned int[::1] queues, visits
    cdef i64 highest[136]
    cdef i64 least[136]
    cdef u64 keys[640]
    cdef i64 width, variants, novelty, repeat
    cdef bint merges_twins, merges_wastes
    cdef i64 layer, taken, unused, spare, champion, stored
    cdef u64 salt
    cdef readonly i64 states, best
    cdef readonly bint is_finished

    @cython.locals(has_room=bint)
    cdef void _run(self, i64 stop) noexcept nogil
    cdef inline bint _is_hopeless(self, i64 at) noexcept nogil
    cdef i64 _next(self) noexcept nogil
    cdef void _close_layer(self) noexcept nogil
    cdef void _add_new(self, i64 size, i64 parent) noexcept nogil
    cdef inline bint _is_new(self, u64 key) noexcept nogil
    cdef inline void _enqueue(self, i64 node, i64 layer, i64 priority) noexcept nogil
    cdef inline u64 _key(self, u64 tableau, u64 bottoms, u64 rest) noexcept nogil
    cdef inline i64 _layer_of(self, u64 tableau, u64 founded, u64 rest) noexcept nogil
    cdef inline i64 _cell(self, u64 rest) noexcept nogil
    cdef inline i64 _family(self, u64 tableau, u64 rest) noexcept nogil
    cdef inline i64 _priority(self, i64 node) noexcept nogil
