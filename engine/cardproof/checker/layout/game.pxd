cimport cython

from cardproof.checker.intrinsics cimport Int, Position, Word, has, least, only, position, size
from cardproof.checker.layout.piles cimport Piles, suit_of, twin_of
from cardproof.checker.position_set cimport PositionSet
from cardproof.checker.proved.lookup cimport in_reach, is_present
from cardproof.checker.proved.twin_game cimport due, is_won, reserve_top, safe_card, talon_card
from cardproof.checker.start cimport Start, card_at

@cython.final
cdef class LayoutGame:
    cdef Start start
    cdef PositionSet known
    cdef Piles here, after
    cdef Int cards[208]
    cdef Int sizes[4]
    cdef Int tops[4]
    cdef Int piles
    cdef Word due
    cdef bint keeps_moves
    cdef readonly bint is_malformed

    cdef bint _is_closed(self, Int slot) noexcept
    @cython.locals(laid=Word)
    cdef bint _enter(self, Position sets) noexcept
    cdef void _move_loose_cards(self, Position here) noexcept
    cdef void _move_loose(self, Int card, Int waste) noexcept
    cdef void _move_within_tableau(self) noexcept
    cdef void _move_up(self, Int card, Int waste, bint swaps) noexcept
    cdef void _move_to_space(self, Int card, Int waste) noexcept
    @cython.locals(links=Int)
    cdef void _move_onto_tops(self, Int card, Int waste, Int source) noexcept
    cdef void _move_by_chain(self, Int card, Int waste, Int links, Int top) noexcept
    cdef void _begin(self, Int waste) noexcept
    cdef void _finish(self) noexcept
    cdef inline Int _parent(self, Int pair) noexcept
    cdef inline Word _reserve_top(self, Piles piles) noexcept
    cdef inline bint _may_swap(self, Piles piles, Int card) noexcept
