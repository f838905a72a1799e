# `make headers` writes this from moves.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport has
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position, position, with_sizes
from cardproof.checker.suits.position_set cimport PositionSet
from cardproof.checker.suits.proved.cards cimport EXACT, TWINS, above, alone, below, colour_of, row_of_card, suit_of
from cardproof.checker.suits.proved.lookup cimport is_present, keeps_bottoms
from cardproof.checker.suits.proved.piles cimport has_room, is_covered, lies_under
from cardproof.checker.suits.proved.talon cimport deals_to, next_slot
from cardproof.checker.suits.proved.twins cimport pair_has_room
cdef extern from *:
    Int ANY_PILE "((long long){52})"
cdef extern from *:
    Int SPACE "((long long){53})"
cdef extern from *:
    Int FOUNDATION "((long long){54})"
cdef bint keeps_moves(Start start, PositionSet known, Position here) noexcept nogil
cdef bint _keeps_tableau(Start start, PositionSet known, Position here, Int card) noexcept nogil
cdef bint _may_come_back(Start start, Position here, Int card) noexcept nogil
cdef bint _keeps_talon(Start start, PositionSet known, Position here, Int place, Int slot) noexcept nogil
cdef Int redeals_to_reach(Start start, Position here, Int place) noexcept nogil
cdef bint _keeps_card(Start start, PositionSet known, Position here, Position taken, Int card) noexcept nogil
cdef bint _may_rise(Start start, Position here, Int card) noexcept nogil
cdef bint _may_end_in(Start start, Position here, Int row, Int colour) noexcept nogil
cdef bint _keeps_placings(Start start, PositionSet known, Position here, Position taken, Int card) noexcept nogil
cdef bint _may_start_a_pile(Start start, Position here, Int card) noexcept nogil
cdef bint _keeps_build(Start start, PositionSet known, Position here, Position taken, Int card, Int top) noexcept nogil
cdef bint _fits(Start start, Int card, Int top) noexcept nogil
cdef bint _leads_in(Start start, PositionSet known, Position taken, Int card, Int target) noexcept nogil
