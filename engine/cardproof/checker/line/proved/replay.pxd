# `make headers` writes this from replay.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.line.inputs cimport Line
from cardproof.checker.table cimport Table
from cardproof.checker.validity.invariant cimport is_valid
from cardproof.checker.validity.places cimport FIRST_FOUNDATION, FIRST_PILE, LAST_CARD, LAST_ZONE, RESERVE, TALON, between, card_rank, card_suit, is_pile
from cardproof.checker.validity.rules cimport stacks
cdef extern from *:
    Int DEAL "((long long){0})"
cdef extern from *:
    Int REDEAL "((long long){1})"
cdef extern from *:
    Int TO_FOUNDATION "((long long){2})"
cdef extern from *:
    Int TO_TABLEAU "((long long){3})"
cdef extern from *:
    Int WASTE "((long long){0})"
cdef extern from *:
    Int REDEALS "((long long){1})"
cdef extern from *:
    Int UNDER "((long long){2})"
cdef extern from *:
    Int SHEET "((long long){3})"
cdef extern from *:
    Int ENDS "((long long){52})"
cdef extern from *:
    Int _NOWHERE "((long long){1000})"
cpdef bint accepts(Table table, Line line) noexcept nogil
cdef Int noted(Line line, Int time, Int part) noexcept nogil
cdef Int end(Line line, Int sheet, Int zone) noexcept nogil
cdef Int _count_up(Line line, Int sheet) noexcept nogil
cdef bint _opens_with(Table table, Line line) noexcept nogil
cdef bint _has_zones(Table table, Line line, Int sheet, Int zone) noexcept nogil
cdef bint _has_cards(Table table, Line line, Int sheet, Int card) noexcept nogil
cdef bint _is_place(Int place, Int zone, Int slot) noexcept nogil
cdef bint _are_steps(Table table, Line line, Int low, Int high) noexcept nogil
cdef bint _is_step(Table table, Line line, Int time) noexcept nogil
cdef bint _only_turns(Line line, Int time, Int waste, Int redeals) noexcept nogil
cdef bint _is_on_top(Line line, Int time, Int place) noexcept nogil
cdef bint _may_play(Table table, Line line, Int time) noexcept nogil
cdef bint _may_leave(Table table, Line line, Int time, Int place) noexcept nogil
cdef bint _may_land(Table table, Line line, Int time, Int place) noexcept nogil
cdef Int destination(Line line, Int time) noexcept nogil
cdef Int carried(Line line, Int sheet, Int place) noexcept nogil
cdef Int filler(Table table, Line line, Int sheet, Int place) noexcept nogil
cdef Int place_after(Int place, Int first, Int count, Int landing, Int fills) noexcept nogil
cdef Int end_after(Line line, Int now, Int zone, Int first, Int target, Int fills) noexcept nogil
cdef bint _is_carried(Table table, Line line, Int time) noexcept nogil
cdef bint _zones_follow(Line line, Int now, Int later, Int first, Int target, Int fills, Int zone) noexcept nogil
cdef bint _cards_follow(Line line, Int now, Int later, Int first, Int count, Int landing, Int fills, Int card) noexcept nogil
