cimport cython

from cardproof.checker.suits.intrinsics cimport Position, position
from cardproof.checker.suits.proved.cards cimport BURIED
from cardproof.checker.suits.proved.talon cimport deals_to
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.intrinsics cimport Int, Word, first, has, only, scramble, size, warm

cdef Int _POSITIONS_PER_REPORT

@cython.final
cdef class PositionSet:
    cdef Start start
    cdef Word[::1] words
    cdef Word kinds, factor
    cdef Int room, reports
    cdef object progress
    cdef readonly Int slots, last_reported

    @cython.locals(at=Int, on=Int)
    cpdef bint add(self, Word[::1] records) noexcept
    cdef bint report(self, Int slot) except -1
    cdef bint is_used(self, Int slot) noexcept nogil
    cpdef Int cards_up(self, Int slot) noexcept
    @cython.locals(kind=Int)
    cdef Position record(self, Int slot) noexcept nogil
    cdef Int find(self, Int kind, Word built, Word low, Word high, Int talon, Int waste,
                  Int redeals) noexcept nogil
    cdef inline bint _has(self, Int slot, Word key, Word low, Word high) noexcept nogil
    cdef inline Word _sizes(self, Int slot) noexcept nogil
    cdef inline Int _after(self, Int slot) noexcept nogil
    cdef inline Int _home(self, Word built, Word low, Word high) noexcept nogil
