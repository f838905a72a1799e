cimport cython

from cardproof.checker.intrinsics cimport Int, Word, empty, has, only, size
from cardproof.checker.position cimport Position, card_at, suit_of, twin_of

cdef class Game:
    cdef Int reserve[13]
    cdef Int talon[34]
    cdef Int parent[26]
    cdef Int reserve_size, talon_size, draw
    cdef Word dealt, free, due
    cdef bint redeals, autofill, build_on_base, plays_safe, stops_at_empty_reserve
    cdef Position here, after
    cdef readonly Word[::1] results
    cdef readonly Int result_count

    cpdef bint enter(self, Word[::1] records, Int at) noexcept
    cpdef bint is_won(self) noexcept
    cpdef void stay(self) noexcept
    @cython.locals(index=Int)
    cpdef void move(self) noexcept
    @cython.locals(turned=Int)
    cdef Word reach(self, Word played, Int waste) noexcept
    cdef bint _lay_out(self, Word crossed) noexcept
    cdef void _move_loose(self, Int card, Int waste) noexcept
    cdef void _move_within_tableau(self) noexcept
    cdef void _forget(self) noexcept
    cdef inline Int _reserve_top(self, Position position) noexcept
    cdef inline Word _hand(self, Position position) noexcept
    cdef inline bint _may_swap(self, Position position, Int card) noexcept
    cdef void _find_due_cards(self) noexcept
    cdef void _begin(self, Int waste) noexcept
    cdef void _send_up_cards_below(self, Int due_card) noexcept
    cdef Int _next_link(self, Int pair) noexcept
    cdef void _finish(self) noexcept
    cdef inline void _fill_space(self) noexcept
    cdef inline bint _play_a_safe_card(self) noexcept
    cdef inline bint _is_needed_by_none(self, Int card) noexcept
