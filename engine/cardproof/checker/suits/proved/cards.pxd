# `make headers` writes this from cards.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, first, has
from cardproof.checker.suits.inputs cimport Start
cdef extern from *:
    Int EXACT "((long long){0})"
cdef extern from *:
    Int COUNTED "((long long){1})"
cdef extern from *:
    Int BURIED "((long long){2})"
cdef extern from *:
    Int TWINS "((long long){3})"
cdef extern from *:
    Word _ONE_RANK "((unsigned long long){0xf})"
cdef extern from *:
    Word _BELOW_KINGS "((unsigned long long){0xffffffffffff})"
cdef Word alone(Int card) noexcept nogil
cdef Int suit_of(Int card) noexcept nogil
cdef Int row_of_card(Int card) noexcept nogil
cdef Int above(Int card) noexcept nogil
cdef Int below(Int card) noexcept nogil
cdef Int in_row(Word cards, Int row) noexcept nogil
cdef Int colour_of(Int card) noexcept nogil
cdef Int in_pair(Word cards, Int row, Int colour) noexcept nogil
cdef Word turned(Word cards) noexcept nogil
cdef Word higher(Start start, Word cards, Int steps) noexcept nogil
