# `make headers` writes this from closure.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has, lowest, size
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.intrinsics cimport Position, position
from cardproof.checker.pairs.position_set cimport PositionSet
from cardproof.checker.pairs.proved.card_sets cimport twins
from cardproof.checker.pairs.proved.digging cimport is_buried
from cardproof.checker.pairs.proved.knots cimport has_knot
from cardproof.checker.pairs.proved.layout_moves cimport keeps_layout_move
from cardproof.checker.pairs.proved.lookahead cimport is_hopeless
from cardproof.checker.pairs.proved.lookup cimport in_reach, leads_in
from cardproof.checker.pairs.proved.opening cimport describes
from cardproof.checker.pairs.proved.twin_game cimport due, is_won, reserve_top, talon_card, unplaceable
from cardproof.checker.pairs.proved.twin_moves cimport keeps_twin_move
from cardproof.checker.table cimport Table
from cardproof.checker.validity.invariant cimport is_valid
cdef extern from *:
    Int _MOST_SETS "((long long){8})"
cpdef bint accepts(Table table, Start start, PositionSet known) except -1
cdef bint holds(Start start, PositionSet known) except -1
cdef bint _sets_are_closed(Start start, PositionSet known, Int most) except -1
cdef bint _are_closed(Start start, PositionSet known, Int low, Int high) except -1
cdef bint _is_closed(Start start, PositionSet known, Position here) noexcept nogil
cdef bint _is_knotted(Start start, Position here) noexcept nogil
cdef bint _keeps_moves(Start start, PositionSet known, Position here) noexcept nogil
cdef Word _stuck(Start start, Position here) noexcept nogil
cdef bint _keeps_each(Start start, PositionSet known, Position here, Word cards, bint up) noexcept nogil
cdef bint _keeps_talon(Start start, PositionSet known, Position here, Word stuck, Word rising, Word places, Int slot) noexcept nogil
cdef bint _keeps_move(Start start, PositionSet known, Position here, Word card, bint up) noexcept nogil
