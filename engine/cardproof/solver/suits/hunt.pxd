cimport cython

from cardproof.solver.search.intrinsics cimport count, i64, mix, number, u64, word
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS
from cardproof.solver.suits.games cimport ExactGame
from cardproof.solver.suits.packing cimport (
    BUILT, DETAILS, HIGH, HUNT_LAYERS, HUNT_PRIORITIES, HUNT_WORDS, LOW, PACK, founded_count,
    note_in, reserve_size, with_note,
)
from cardproof.solver.suits.scoring cimport Scorer
from cardproof.solver.suits.table cimport SuitsTable

cdef i64 _PAR
cdef u64 _LINK

@cython.final
cdef class Hunt:
    cdef readonly ExactGame game
    cdef Scorer scorer
    cdef SuitsTable seen
    cdef u64[:, ::1] nodes
    cdef unsigned int[::1] visits, queues
    cdef i64 tops[HUNT_LAYERS]
    cdef i64 waiting[HUNT_LAYERS]
    cdef i64 novelty, layouts, most_moves, best_node, layer, layers, used
    cdef bint is_layered
    cdef readonly i64 states, best, pending

    cdef inline bint _is_full(self) noexcept nogil
    cdef bint _expand_best(self) noexcept nogil
    cdef void _add(
        self, u64 built, u64 low, u64 high, u64 details, i64 parent, i64 layer
    ) noexcept nogil
    cdef inline void _enqueue(self, i64 node, i64 layer, i64 priority) noexcept nogil
    cdef inline i64 _counter(self, u64 first, u64 second) noexcept nogil
    cdef inline i64 _doublings(self, i64 counter) noexcept nogil
