cimport cython

from cardproof.solver.search.game cimport Game, Table
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, mix, number, u64, word
from cardproof.solver.search.packing cimport WORDS
from cardproof.solver.suits.digging cimport Digger
from cardproof.solver.suits.packing cimport (
    ALL, ANY_PILE, BASES, BUILT, CARD_NUMBERS, DETAILS, DIGGING_STATES, FOUNDATION, HIGH,
    HIGH_SUITS, LANE, LOW, MOST_RESERVE, MOST_TALON, MOVE_BITS, PACK, RANKS, SPACE, details_of,
    founded_count, move_target, moved_card, next_up, other_colour, piles_needed, rank_down, rank_up,
    ranks_of, redeals_made, reserve_size, tally, talon_size, twin_tally, waste_size, with_move,
    without_reserve_top,
)
from cardproof.solver.suits.table cimport SuitsTable

cdef class SuitsGame(Game):
    cdef readonly Digger digger
    cdef i64 base, draw, passes, piles
    cdef bint plays_safe, autofill, tableau_to_space, moves_tops, moves_runs, take_back
    cdef i64 reserve_slots, talon_slots
    cdef i64 reserve[MOST_RESERVE]
    cdef i64 talon[MOST_TALON]
    cdef u64 parents[CARD_NUMBERS]
    cdef u64 children[CARD_NUMBERS]
    cdef u64 built, low, high, details, rising
    cdef i64 found

    cdef i64 worth(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef inline bint is_last_pass(self, u64 details) noexcept nogil
    cdef inline bint is_buried(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef inline void _begin(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef inline bint _reserve_fills(self, u64 details) noexcept nogil
    @cython.locals(is_new=bint)
    cdef inline void _play_loose_cards(self, u64 placeable) noexcept nogil
    cdef inline void _take_back_cards(self) noexcept nogil
    cdef void _play(self, i64 card, u64 details) noexcept nogil
    cdef inline void _move_each(self, u64 cards, i64 target) noexcept nogil
    cdef inline void _add(self, i64 card, i64 target, u64 details) noexcept nogil

cdef class ExactGame(SuitsGame):
    cdef u64 tops
    cdef bint has_space

    cdef i64 expand(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef i64 _index_of(self, position, i64 card, i64 target) except *
    cdef inline bint _plays_a_safe_card(self) noexcept nogil
    cdef void _play(self, i64 card, u64 details) noexcept nogil
    cdef inline void _build_each(self, u64 cards) noexcept nogil
    cdef inline bint _lies_under(self, i64 card, i64 upper) noexcept nogil

cdef class DivingGame(ExactGame):
    cdef unsigned char[::1] counters
    cdef i64 most_layouts

    cdef bint skips(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil

cdef class CountedGame(SuitsGame):
    cdef u64 room, placeable

    cdef i64 worth(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef void relax(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef i64 expand(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cpdef i64 list_failures(
        self, Table lost, Table failures, i64 start, i64 stop, i64 part, i64 parts
    )
    cdef void _play(self, i64 card, u64 details) noexcept nogil
    cdef void _find_room(self, u64 built, u64 bottoms) noexcept nogil
    cdef inline void _forget_bottoms(self, i64 results) noexcept nogil

cdef class TwinCountedGame(CountedGame):
    cdef void _find_room(self, u64 built, u64 bottoms) noexcept nogil
