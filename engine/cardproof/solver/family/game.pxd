cimport cython

from cardproof.solver.family.packing cimport (
    ALL, ANY_PILE, BASES, BUILT, CARD_NUMBERS, DETAILS, FOUNDATION, HIGH, LANE, LOW, MOST_RESERVE,
    MOST_RESULTS, MOST_TALON, RANKS, SPACE, WORDS, details_of, move_target, moved_card, next_up,
    piles_needed, rank_down, rank_up, ranks_of, redeals_made, reserve_size, talon_size, tally,
    waste_size, with_move, without_reserve_top,
)
from cardproof.solver.kernel.intrinsics cimport bit, count, i64, lowest, number, u64, word

@cython.final
cdef class FamilyGame:
    cdef readonly i64 draw, passes, piles
    cdef bint is_counted, plays_safe, autofill, tableau_to_space, moves_tops, moves_runs
    cdef i64 reserve_slots, talon_slots
    cdef i64 reserve[MOST_RESERVE]
    cdef i64 talon[MOST_TALON]
    cdef u64 parents[CARD_NUMBERS]
    cdef u64 children[CARD_NUMBERS]
    cdef u64 results[MOST_RESULTS][WORDS]
    cdef u64 built, low, high, details, rising, tops, placeable
    cdef i64 found
    cdef bint has_space

    cdef i64 expand(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef bint keeps_bottoms(self, u64 details) noexcept nogil
    cdef bint is_last_pass(self, u64 details) noexcept nogil
    cdef i64 _index_of(self, position, i64 card, i64 target) except *
    cdef void _expand_exact(self) noexcept nogil
    cdef void _expand_counted(self) noexcept nogil
    cdef bint _plays_a_safe_card(self) noexcept nogil
    @cython.locals(is_new=bint)
    cdef void _play_loose_cards(self) noexcept nogil
    cdef inline void _play(self, i64 card, u64 details) noexcept nogil
    cdef inline void _move_each(self, u64 cards, i64 target) noexcept nogil
    cdef void _build_each(self, u64 cards) noexcept nogil
    cdef inline bint _lies_under(self, i64 card, i64 upper) noexcept nogil
    cdef void _add(self, i64 card, i64 target, u64 details) noexcept nogil
