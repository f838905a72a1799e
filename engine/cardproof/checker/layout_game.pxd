cimport cython

from cardproof.checker.game cimport Game
from cardproof.checker.intrinsics cimport Int, Word, empty, has, least, only
from cardproof.checker.position cimport twin_of

cdef class LayoutGame(Game):
    cdef Int cards[208]
    cdef Int sizes[4]
    cdef Int tops[4]
    cdef Int piles
    cdef bint moves_runs, moves_tops, part_starts_pile

    cdef bint _lay_out(self, Word crossed) noexcept
    cdef void _move_loose(self, Int card, Int waste) noexcept
    cdef void _move_within_tableau(self) noexcept
    cdef void _move_up(self, Int card, Int waste, bint swaps) noexcept
    cdef void _move_to_space(self, Int card, Int waste) noexcept
    @cython.locals(links=Int)
    cdef void _move_onto_tops(self, Int card, Int waste, Int source) noexcept
    cdef void _move_by_chain(self, Int card, Int waste, Int links, Int top) noexcept
