cimport cython

from cardproof.solver.kernel.games cimport KernelGame, tally
from cardproof.solver.kernel.intrinsics cimport count, i64, mix, number, prefetch, u64, word
from cardproof.solver.kernel.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, HUNT_LAYERS, HUNT_PRIORITIES, MOST_RESERVE, MOST_RESULTS, MOST_TALON,
    POSITION_WORDS, TABLEAU, all_sizes, heights_and_reserve, reserve_size, waste_size, without_move,
)
from cardproof.solver.kernel.lookahead cimport Lookahead
from cardproof.solver.kernel.scoring cimport Scorer

cdef i64 _LINKS, _PARENT, _SCORE, _MOST_PERCENT_SEEN, _SEEN_TO_SPARE
cdef u64 _LINK

@cython.final
cdef class Hunt:
    cdef readonly KernelGame game
    cdef Scorer scorer
    cdef Lookahead lookahead
    cdef u64[:, ::1] nodes
    cdef u64[::1] seen
    cdef unsigned int[::1] queues, visits
    cdef i64 highest[HUNT_LAYERS]
    cdef i64 least[HUNT_LAYERS]
    cdef u64 keys[MOST_RESULTS]
    cdef i64 width, variants, novelty, repeat
    cdef bint merges_twins, merges_wastes
    cdef i64 layer, taken, unused, spare, best_node, stored
    cdef u64 salt
    cdef readonly i64 states, best
    cdef readonly bint is_finished

    cdef void _run(self, i64 stop) noexcept nogil
    cdef inline bint _has_room(self) noexcept nogil
    cdef inline bint _is_hopeless(
        self, u64 tableau, u64 founded, u64 bottoms, u64 details
    ) noexcept nogil
    cdef i64 _next(self) noexcept nogil
    cdef void _close_layer(self) noexcept nogil
    cdef void _add_new(self, i64 results, i64 parent) noexcept nogil
    cdef inline bint _is_new(self, u64 key) noexcept nogil
    cdef inline void _enqueue(self, i64 node, i64 layer, i64 priority) noexcept nogil
    cdef inline u64 _key(self, u64 tableau, u64 bottoms, u64 details) noexcept nogil
    cdef inline i64 _layer_of(self, u64 tableau, u64 founded, u64 details) noexcept nogil
    cdef inline i64 _stage_counter(self, u64 details) noexcept nogil
    cdef inline i64 _cards_counter(self, u64 tableau, u64 details) noexcept nogil
    cdef inline i64 _priority(self, i64 node) noexcept nogil
