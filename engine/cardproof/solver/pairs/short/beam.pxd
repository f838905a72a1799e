cimport cython

from cardproof.solver.pairs.games cimport PairsGame, covered, safe_cards, tally
from cardproof.solver.pairs.lines cimport deals_between
from cardproof.solver.pairs.packing cimport (
    BOTTOMS, CARDS, DETAILS, FOUNDATION, FOUNDED, TABLEAU, crossed_pairs, heights_and_reserve,
    move_target, moved_card, reserve_size, waste_size, with_waste_size, without_move,
)
from cardproof.solver.pairs.short.judge cimport Judge
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, mix, number, u64, word
from cardproof.solver.search.lookahead cimport Lookahead
from cardproof.solver.search.packing cimport WORDS

cdef i64 _DEALS, _PARENT, _NEXT, _CHARGED

cdef i64 _doublings(i64 size) noexcept nogil

@cython.final
cdef class Beam:
    cdef PairsGame game
    cdef Judge judge
    cdef Lookahead lookahead
    cdef u64[:, ::1] nodes, offers
    cdef unsigned int[::1] seen, queues, crowds
    cdef i64 width, known, first, size, expanded, offered, top, moves, deals_to_beat
    cdef i64 moves_to_beat, last_node, rejoins, states
    cdef bint plays_safe, counts_blockers
    cdef readonly bint is_exhaustive, is_finished

    cpdef i64 run(self, i64 states)
    cdef void _expand(self, i64 node) noexcept nogil
    cdef inline void _enqueue(self, i64 offer, i64 score) noexcept nogil
    cdef inline i64 _best_offer(self) noexcept nogil
    cdef void _end_layer(self) noexcept nogil
    cdef inline void _consider(self, i64 offer) noexcept nogil
    cdef inline bint _is_hopeless(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef inline i64 _crowd(self, u64 first, u64 second) noexcept nogil
    cdef inline void _arrive(self, i64 node, i64 known) noexcept nogil
    cdef inline bint _beats(self, i64 moves, i64 deals) noexcept nogil
    cdef inline i64 _slot(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
