cimport cython

from cardproof.solver.family.digging cimport FamilyDigger
from cardproof.solver.family.game cimport FamilyGame
from cardproof.solver.family.packing cimport (
    BUILT, DETAILS, HIGH, HUNT_LAYERS, HUNT_PRIORITIES, LOW, MOST_RESULTS, PACK, WORDS,
    founded_count, move_target, moved_card, note_in, reserve_size, with_note,
)
from cardproof.solver.family.scoring cimport FamilyScorer
from cardproof.solver.family.table cimport FamilyTable
from cardproof.solver.kernel.intrinsics cimport count, i64, mix, number, u64, word

cdef i64 _PAR
cdef u64 _LINK

@cython.final
cdef class FamilyHunt:
    cdef FamilyGame game
    cdef FamilyScorer scorer
    cdef FamilyDigger digger
    cdef FamilyTable seen
    cdef u64[:, ::1] nodes
    cdef unsigned int[::1] visits, queues
    cdef i64 tops[HUNT_LAYERS]
    cdef i64 waiting[HUNT_LAYERS]
    cdef i64 novelty, layouts, most_moves, best_node, layer, layers, used
    cdef bint is_layered
    cdef readonly i64 goal, states, best, pending

    cdef inline bint _is_full(self) noexcept nogil
    cdef bint _expand_best(self) noexcept nogil
    cdef void _offer(
        self, u64 built, u64 low, u64 high, u64 details, i64 parent, i64 layer
    ) noexcept nogil
    cdef inline void _enqueue(self, i64 node, i64 layer, i64 priority) noexcept nogil
    cdef inline i64 _counter(self, u64 first, u64 second) noexcept nogil
    cdef inline i64 _doublings(self, i64 counter) noexcept nogil
