# `make headers` writes this from piles.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position
from cardproof.checker.suits.proved.cards cimport above, below, in_row, row_of_card
from cardproof.checker.suits.proved.lookup cimport keeps_bottoms
cdef extern from *:
    Int NO_ROW "((long long){52})"
cdef extern from *:
    Int _TOO_MANY "((long long){99})"
cdef Int under(Position here, Int card) noexcept nogil
cdef bint is_covered(Position here, Int card) noexcept nogil
cdef bint _lies_on(Position here, Int card, Int lower) noexcept nogil
cdef bint lies_under(Position here, Int card, Int upper, Int steps) noexcept nogil
cdef bint has_room(Start start, Position here, Int row) noexcept nogil
cdef Int _piles_needed(Word cards, Int row) noexcept nogil
cdef Int fewest_piles(Word barred, Word needed, Int top) noexcept nogil
cdef Int _fewest_round(Word barred, Word needed, Int top, Int row, Int built) noexcept nogil
cdef Int _most_built(Word barred, Int top, Int row) noexcept nogil
cdef Int _narrowest(Word barred, Int top, Int row) noexcept nogil
cdef Int _started(Word barred, Word needed, Int top, Int row, Int built, Int rows, Int leaving) noexcept nogil
