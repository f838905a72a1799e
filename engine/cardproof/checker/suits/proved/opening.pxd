# `make headers` writes this from opening.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.table cimport Table
from cardproof.checker.validity.places cimport LAST_CARD, RESERVE, TALON, agree, card_rank, cards_up, is_among_first, is_bottom, is_built, is_foundation, is_pile, suit_under
from cardproof.checker.validity.rules cimport ALTERNATE, SAME_SUIT
cpdef bint describes(Table table, Start start) noexcept nogil
cdef bint _has_rules(Table table, Start start) noexcept nogil
cdef bint _has_sizes(Table table, Start start) noexcept nogil
cdef Int _in_use(Table table, Int zone) noexcept nogil
cdef bint _has_cards_up_to(Table table, Start start, Int card) noexcept nogil
cdef bint _has_card(Table table, Start start, Int card) noexcept nogil
cdef bint _has_pile_up_to(Table table, Start start, Int zone, Int count) noexcept nogil
cdef bint _has_first(Table table, Start start, Int zone, Int count) noexcept nogil
cdef bint _are_first_up_to(Table table, Word cards, Int zone, Int count, Int card) noexcept nogil
