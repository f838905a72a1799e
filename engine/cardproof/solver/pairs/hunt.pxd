cimport cython

from cardproof.solver.pairs.games cimport PairsGame, tally
from cardproof.solver.pairs.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, HUNT_LAYERS, HUNT_PRIORITIES, MOST_RESERVE, MOST_TALON, NODE_WORDS,
    TABLEAU, all_sizes, heights_and_reserve, reserve_size, waste_size, without_move,
)
from cardproof.solver.pairs.scoring cimport Scorer
from cardproof.solver.search.intrinsics cimport count, i64, mix, number, prefetch, u64, word
from cardproof.solver.search.lookahead cimport Lookahead
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS

cdef i64 _LINKS, _PARENT, _SCORE, _MOST_PERCENT_SEEN, _SEEN_TO_SPARE
cdef u64 _LINK

@cython.final
cdef class Hunt:
    cdef readonly PairsGame game
    cdef Scorer scorer
    cdef Lookahead lookahead
    cdef u64[:, ::1] nodes
    cdef u64[::1] seen
    cdef unsigned int[::1] queues, visits
    cdef i64 highest[HUNT_LAYERS]
    cdef i64 least[HUNT_LAYERS]
    cdef u64 keys[MOST_RESULTS]
    cdef i64 budget, width, variants, novelty, repeat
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
