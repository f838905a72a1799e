cimport cython

from cardproof.checker.intrinsics cimport Int, Word, least, only, scramble, size, warm

cdef Int _POSITIONS_PER_REPORT

cpdef Int card_at(Int suit, Int height) noexcept nogil

@cython.final
cdef class PositionSet:
    cdef Word[::1] words
    cdef Word foundations[56]
    cdef Word first, second, factor
    cdef Int room, reports
    cdef bint has_layouts
    cdef object progress
    cdef readonly PositionSet coarser
    cdef readonly Int slots, last_reported

    @cython.locals(at=Int, second=Word)
    cpdef bint add(self, Word[::1] records) noexcept
    cdef bint report(self, Int slot) except -1
    cdef Int find(self, Word tableau, Word founded, Word bottoms, Word across) noexcept nogil
    cdef Int next_alike(self, Int slot) noexcept nogil
    cdef bint is_used(self, Int slot) noexcept nogil
    cpdef Word tableau(self, Int slot) noexcept nogil
    cpdef Word founded(self, Int slot) noexcept nogil
    @cython.locals(bottoms=Word)
    cdef Word bottoms(self, Int slot) noexcept nogil
    cdef Word across(self, Int slot) noexcept nogil
    cdef Int waste(self, Int slot) noexcept nogil
    cdef inline Int _after(self, Int slot) noexcept nogil
    cdef Int _probe(self, Int slot) noexcept nogil
    @cython.locals(built=Word, unbroken=Word)
    cdef bint _is_well_formed(self, Word[::1] records, Int at) noexcept nogil
    cdef inline Word _height(self, Word founded, Int suit) noexcept nogil
    cdef inline Int _pack_record(self, Word[::1] records, Int at) noexcept nogil
    @cython.locals(heights=Word, listed=Word, mixed=Word)
    cdef Int _pack(self, Word tableau, Word founded, Word bottoms, Word crossed) noexcept nogil
