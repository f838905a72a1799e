cimport cython

from cardproof.checker.game cimport Game
from cardproof.checker.intrinsics cimport Int, Word, has, least, only, size
from cardproof.checker.position cimport Position, twin_of

cdef class TwinGame(Game):
    cdef Int counts[26]
    cdef Int built[26]
    cdef Word with_room, joining
    cdef bint has_space

    @cython.locals(bottoms=Int)
    cdef bint _lay_out(self, Word crossed) noexcept
    cdef bint _keeps_bottoms(self, Position position) noexcept
    cdef void _count_with_bottoms(self) noexcept
    @cython.locals(piles=Int)
    cdef void _count_without_bottoms(self) noexcept
    cdef void _forget(self) noexcept
    cdef void _move_loose(self, Int card, Int waste) noexcept
    cdef void _move_within_tableau(self) noexcept
    cdef void _move(self, Int card, Int waste, bint goes_up) noexcept
    cdef void _move_after_chain(self, Int card, Int waste, bint goes_up, Int lowest) noexcept
    cdef bint _place_chain(self, Int pair) noexcept
