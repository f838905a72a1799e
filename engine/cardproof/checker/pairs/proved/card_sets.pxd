# `make headers` writes this from card_sets.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, total
cdef extern from *:
    Word PAIRS "((unsigned long long){0x3ffffff})"
cdef extern from *:
    Word ALL "((unsigned long long){0xfffffffffffff})"
cdef extern from *:
    Word BASES "((unsigned long long){0x8004002001})"
cdef extern from *:
    Word _BLACK "((unsigned long long){0x5555555555555})"
cdef extern from *:
    Word _FIRST_PAIR "((unsigned long long){0x4000001})"
cdef extern from *:
    Word _LAST_PAIR "((unsigned long long){0x8000002000000})"
cdef extern from *:
    Word _NOT_LAST_PAIR "((unsigned long long){0x7fffffdffffff})"
cdef extern from *:
    Word _LOW_TWELVE_PAIRS "((unsigned long long){0x3ffc000fff})"
cdef extern from *:
    Word _UNDER_TWO "((unsigned long long){0x3ff9ffcffe7ff})"
cdef extern from *:
    Word _UNDER_FOUR "((unsigned long long){0xff87fc3fe1ff})"
cdef extern from *:
    Word _UNDER_EIGHT "((unsigned long long){0xf807c03e01f})"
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
