# `make headers` writes this from knots.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word
from cardproof.checker.pairs.intrinsics cimport Position
from cardproof.checker.pairs.proved.card_sets cimport BASES, above, children, twins, under
cdef bint has_knot(Position here, Word free) noexcept nogil
cdef Word _knot(Word cards, Word built, Word across, Word unnamed) noexcept nogil
cdef Word _by_both_names(Word cards, Word unnamed) noexcept nogil
