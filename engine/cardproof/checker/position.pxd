cimport cython

from cardproof.checker.intrinsics cimport Int, Word, has, only, size

cpdef Int card_at(Int suit, Int height) noexcept
cdef Int suit_of(Int card) noexcept
cdef Int twin_of(Int card) noexcept

@cython.final
cdef class Position:
    cdef Word tableau, founded, bottoms, across
    cdef Int waste
    cdef signed char under[52]
    cdef Int heights[4]

    @cython.locals(height=Int)
    cdef void read(self, Word[::1] records, Int at) noexcept
    cdef void write(self, Word[::1] records, Int at) noexcept
    cdef Word crossed(self) noexcept
    cdef void become(self, Position other) noexcept
    cdef Word played(self) noexcept
    cdef Int piles(self) noexcept
    cdef void start_pile(self, Int card) noexcept
    cdef void build(self, Int card, Int under) noexcept
    cdef void lift(self, Int card) noexcept
    cdef void send_up(self, Int card) noexcept
    @cython.locals(child=Int)
    cdef void swap_names(self, Int card) noexcept
    cdef inline void _lay(self, Int card, Int under) noexcept
