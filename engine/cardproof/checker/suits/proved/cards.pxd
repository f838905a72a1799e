# `make headers` writes this from cards.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, first, has
from cardproof.checker.suits.inputs cimport Start
cdef Int EXACT
cdef Int COUNTED
cdef Int BURIED
cdef Word _ONE_RANK
cdef Word _BELOW_KINGS
cdef Word alone(Int card) noexcept nogil
cdef Int suit_of(Int card) noexcept nogil
cdef Int row_of_card(Int card) noexcept nogil
cdef Int above(Int card) noexcept nogil
cdef Int below(Int card) noexcept nogil
cdef Int in_row(Word cards, Int row) noexcept nogil
cdef Word turned(Word cards) noexcept nogil
cdef Word higher(Start start, Word cards, Int steps) noexcept nogil
