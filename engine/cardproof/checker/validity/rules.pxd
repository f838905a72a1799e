# `make headers` writes this from rules.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.table cimport Table
from cardproof.checker.validity.places cimport between, card_rank, card_suit
cdef Int ALTERNATE
cdef Int SAME_SUIT
cdef Int ANY_SUIT
cdef Int DEALT
cdef bint is_supported(Table table) noexcept nogil
cdef Int stock_size(Table table) noexcept nogil
cdef bint stacks(Table table, Int card, Int lower) noexcept nogil
