# `make headers` writes this from places.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.table cimport Table
cdef extern from *:
    Int RESERVE "((long long){0})"
cdef extern from *:
    Int TALON "((long long){1})"
cdef extern from *:
    Int FIRST_PILE "((long long){2})"
cdef extern from *:
    Int FIRST_FOUNDATION "((long long){6})"
cdef extern from *:
    Int LAST_ZONE "((long long){9})"
cdef extern from *:
    Int LAST_CARD "((long long){51})"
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
