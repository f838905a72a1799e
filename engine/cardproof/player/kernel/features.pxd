cimport cython

from cardproof.player.kernel.board cimport ALTERNATE, ANY_SUIT, IN_SUIT, Board, levels_of
from cardproof.solver.pairs.games cimport next_up, pairs_of, successors
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, number, u64, word
from cardproof.solver.pairs.packing cimport ALL, BASES, PAIRS, CARDS, PILES, SUITS

cpdef enum:
    ROWS = 5814
    MORE_ROWS = 2076
    MOST_ROWS = 224
    MOST_TALON = 44
    END = -1
    BURIED = 0
    RESERVE_TOP = 1
    IN_PILE = 2
    PILE_TOP = 3
    PILE_BOTTOM = 4
    ALONE = 5
    IN_TALON = 6
    IS_UP = 10
    PLACES = 11

cdef u64 _from_pair(u64 pairs, i64 first) noexcept nogil

@cython.final
cdef class Features:
    cdef Board board
    cdef readonly short rows[MOST_ROWS]
    cdef readonly i64 size, start

    cdef int area[PLACES]
    cdef int support[PLACES]
    cdef int nearness[13]
    cdef int in_suit[CARDS]
    cdef u64 lower[CARDS]
    cdef u64 suit_of[CARDS]

    cdef int place[CARDS]
    cdef int pair_support[26]
    cdef int talon[MOST_TALON]
    cdef int turn[CARDS]
    cdef i64 talon_size, waste_size
    cdef u64 tableau, tops, bottoms, reserve_top, near, far, buried, rising, fitting
    cdef u64 other_tops, loose, top_pairs, near_pairs, far_pairs, buried_pairs
    cdef i64 bridge_length, bridge_buried, bridge_far

    cpdef i64 describe(self) noexcept nogil
    cdef inline void _add(self, i64 index) noexcept nogil
    cdef inline void _only(self, i64 index, i64 family_size) noexcept nogil
    cdef inline void _survey_tableau(self) noexcept nogil
    cdef inline void _mark(self, u64 cards, i64 place) noexcept nogil
    cdef inline void _survey_talon(self) noexcept nogil
    cdef inline i64 _reach_in_few_passes(self, i64 depth, bint is_last) noexcept nogil
    cdef inline void _pairs(self) noexcept nogil
    cdef inline void _cards(self) noexcept nogil
    cdef inline void _talon_in_deals(self) noexcept nogil
    cdef inline void _buried_cards(self) noexcept nogil
    cdef inline void _waste(self) noexcept nogil
    cdef inline void _obstacles(self) noexcept nogil
    cdef inline void _obstacle(self, i64 bottom, u64 cards, i64 kind) noexcept nogil
    cdef inline void _ignore_pile(self, u64 cards) noexcept nogil
    cdef inline bint _bridge(self, i64 card) noexcept nogil
    cdef inline void _counts(self) noexcept nogil
    @cython.locals(is_known=bint)
    cdef void _more_rows(self) noexcept nogil
    @cython.locals(is_ahead=bint)
    cdef void _order_of_talon(self, i64 stage) noexcept nogil
