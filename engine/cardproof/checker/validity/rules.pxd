# `make headers` writes this from rules.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.table cimport Table
from cardproof.checker.validity.places cimport between, card_rank, card_suit
cdef extern from *:
    Int ALTERNATE "((long long){0})"
cdef extern from *:
    Int SAME_SUIT "((long long){1})"
cdef extern from *:
    Int ANY_SUIT "((long long){2})"
cdef extern from *:
    Int DEALT "((long long){0})"
cdef bint is_supported(Table table) noexcept nogil
cdef Int stock_size(Table table) noexcept nogil
cdef bint stacks(Table table, Int card, Int lower) noexcept nogil
