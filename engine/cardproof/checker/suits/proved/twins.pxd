# `make headers` writes this from twins.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position
from cardproof.checker.suits.proved.cards cimport above, below, in_pair
from cardproof.checker.suits.proved.lookup cimport keeps_bottoms
cdef bint pair_has_room(Start start, Position here, Int row, Int colour) noexcept nogil
cdef Int _piles_by_colour(Word cards, Int row) noexcept nogil
cdef Int _orphans(Word cards, Int row, Int colour) noexcept nogil
