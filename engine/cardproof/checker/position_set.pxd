cimport cython

from cardproof.checker.intrinsics cimport Int, Word, empty, least, only, scramble, size, warm
from cardproof.checker.position cimport card_at

@cython.final
cdef class PositionSet:
    cdef Word[::1] words
    cdef Word foundations[56]
    cdef Word first, second, factor, room
    cdef readonly Word slots

    @cython.locals(second=Word)
    cpdef bint add(self, Word[::1] records, Int at) noexcept
    cpdef Word wastes(self, Word[::1] records, Int at) noexcept
    cdef void expect(self, Word[::1] records, Int start, Int stop) noexcept
    @cython.locals(heights=Word, bottom=Word)
    cpdef bint fetch(self, Word slot, Word[::1] record) noexcept
    cdef bint _is_well_formed(self, Word[::1] records, Int at) noexcept
    cdef inline Word _height(self, Word founded, Int suit) noexcept
    @cython.locals(heights=Word, listed=Word, bottoms=Word, mixed=Word)
    cdef Word _home(self, Word[::1] records, Int at) noexcept
