cimport cython

from cardproof.checker.intrinsics cimport Int, Position, Word, has, only, position, size
from cardproof.checker.start cimport card_at

cdef Int suit_of(Int card) noexcept
cdef Int twin_of(Int card) noexcept

@cython.final
cdef class Piles:
    cdef Word tableau, founded, bottoms, across
    cdef Int waste
    cdef signed char under[52]
    cdef Int heights[4]

    @cython.locals(height=Int)
    cdef void read(self, Position sets) noexcept
    cdef Position sets(self) noexcept
    cdef void become(self, Piles other) noexcept
    cdef Word played(self) noexcept
    cdef Int piles(self) noexcept
    cdef void start_pile(self, Int card) noexcept
    cdef void build(self, Int card, Int under) noexcept
    cdef void lift(self, Int card) noexcept
    cdef void send_up(self, Int card) noexcept
    @cython.locals(child=Int)
    cdef void swap_names(self, Int card) noexcept
    cdef inline void _lay(self, Int card, Int under) noexcept
