# `make headers` writes this from card_sets.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, total
cdef Word PAIRS
cdef Word ALL
cdef Word BASES
cdef Word _BLACK
cdef Word _FIRST_PAIR
cdef Word _LAST_PAIR
cdef Word _NOT_LAST_PAIR
cdef Word _LOW_TWELVE_PAIRS
cdef Word _UNDER_TWO
cdef Word _UNDER_FOUR
cdef Word _UNDER_EIGHT
cdef Word twins(Word cards) noexcept nogil
cdef Word pairs_of(Word cards) noexcept nogil
cdef Word both_twins(Word pairs) noexcept nogil
cdef Word tally(Word cards) noexcept nogil
cdef Word renamed(Word cards, Word pairs) noexcept nogil
cdef Word parents(Word cards) noexcept nogil
cdef Word children(Word cards) noexcept nogil
cdef Word under(Word built, Word across) noexcept nogil
cdef Word successors(Word cards) noexcept nogil
cdef Word next_up(Word founded) noexcept nogil
cdef Word above(Word cards) noexcept nogil
cdef Word suit_of(Word card) noexcept nogil
cdef Word carried(Word runs, Word starts) noexcept nogil
