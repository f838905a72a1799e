# `make headers` writes this from places.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.table cimport Table
cdef Int RESERVE
cdef Int TALON
cdef Int FIRST_PILE
cdef Int FIRST_FOUNDATION
cdef Int LAST_ZONE
cdef Int LAST_CARD
cdef bint between(Int low, Int number, Int high) noexcept nogil
cdef bint agree(bint one, bint other) noexcept nogil
cdef Int card_rank(Int card) noexcept nogil
cdef Int card_suit(Int card) noexcept nogil
cdef bint is_pile(Int zone) noexcept nogil
cdef bint is_foundation(Int zone) noexcept nogil
cdef bint is_bottom(Table table, Int card) noexcept nogil
cdef bint is_built(Table table, Int card) noexcept nogil
cdef Int suit_under(Table table, Int card) noexcept nogil
cdef bint is_among_first(Table table, Int zone, Int count, Int card) noexcept nogil
cdef Int cards_up(Table table) noexcept nogil
