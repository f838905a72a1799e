# `make headers` writes this from invariant.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.table cimport Table
from cardproof.checker.validity.places cimport FIRST_FOUNDATION, FIRST_PILE, LAST_CARD, LAST_ZONE, RESERVE, TALON, between, card_rank, card_suit, cards_up, is_foundation, is_pile
from cardproof.checker.validity.rules cimport DEALT, is_supported, stacks, stock_size
cpdef bint is_valid(Table table) noexcept nogil
cdef bint _sizes_are_valid(Table table) noexcept nogil
cdef bint _are_somewhere(Table table, Int card) noexcept nogil
cdef bint _is_somewhere(Table table, Int card) noexcept nogil
cdef bint _zones_are_valid(Table table, Int zone) noexcept nogil
cdef bint _zone_is_valid(Table table, Int zone) noexcept nogil
cdef bint _length_is_valid(Table table, Int zone) noexcept nogil
cdef bint _slots_are_valid(Table table, Int zone, Int slot) noexcept nogil
cdef bint _slot_is_valid(Table table, Int zone, Int slot) noexcept nogil
