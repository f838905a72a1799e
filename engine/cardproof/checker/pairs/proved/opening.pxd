# `make headers` writes this from opening.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.proved.card_sets cimport ALL
from cardproof.checker.table cimport Table
from cardproof.checker.validity.places cimport LAST_CARD, RESERVE, TALON, agree, between, card_suit, is_among_first, is_bottom, is_built, is_foundation, is_pile, suit_under
from cardproof.checker.validity.rules cimport ALTERNATE, stock_size
cdef extern from *:
    Int _LAST_LEVEL "((long long){255})"
cpdef bint describes(Table table, Start start) noexcept nogil
cdef bint _is_in_scope(Table table) noexcept nogil
cdef bint _has_rules(Table table, Start start) noexcept nogil
cdef Int _card_of(Table table, Int member) noexcept nogil
cdef bint _has_sets(Table table, Start start) noexcept nogil
cdef bint _has_cards_up_to(Table table, Start start, Int member) noexcept nogil
cdef bint _has_card(Table table, Start start, Int member) noexcept nogil
cdef bint _lies_across(Table table, Int card) noexcept nogil
cdef bint _has_pile_up_to(Table table, Start start, Int zone, Int count) noexcept nogil
cdef bint _has_first(Table table, Start start, Int zone, Int count) noexcept nogil
cdef bint _are_first_up_to(Table table, Word cards, Int zone, Int count, Int member) noexcept nogil
cdef bint _deals_at_each_level(Start start, Int talon, Int later) noexcept nogil
