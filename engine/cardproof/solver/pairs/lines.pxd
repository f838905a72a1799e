cimport cython

from cardproof.solver.pairs.games cimport PairsGame, in_reach
from cardproof.solver.pairs.packing cimport (
    ANY_PILE, CARDS, DETAILS, FOUNDATION, FOUNDED, PILES, SPACE, TABLEAU, details_of, move_target,
    GONE, IN_RESERVE, IN_TALON, moved_card, reserve_size, waste_size,
)
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, number, u64, word

cdef i64 _FIRST_PILE, _PLACES, _MOST_TRIALS

cdef i64 deals_between(i64 waste, i64 depth, i64 size, i64 draw) noexcept nogil

@cython.final
cdef class Board:
    cdef PairsGame game
    cdef signed char place[CARDS]
    cdef signed char over[CARDS]
    cdef signed char under[CARDS + 1]
    cdef signed char top[PILES]
    cdef u64 talon, founded
    cdef i64 waste, reserve

    cdef void copy(self, Board other) noexcept nogil
    cdef tuple position(self)
    cdef i64 pile_for(self, i64 card, i64 target) noexcept nogil
    cdef bint play(self, i64 card, i64 target) noexcept nogil
    cdef bint fits(self, i64 card, i64 top) noexcept nogil
    @cython.locals(is_top=bint)
    cdef bint _can_lift(self, i64 card, bint to_foundation) noexcept nogil
    cdef void _lift(self, i64 card) noexcept nogil
    cdef void _lay(self, i64 card, i64 pile) noexcept nogil

@cython.final
cdef class LineWriter:
    cdef Board start, board, trial
    cdef public list steps
    cdef short[::1] packed
    cdef i64 effort

    cdef int _must_play(self, i64 card, i64 target) except -1
    cdef int _uncover(self, i64 card) except -1
    cdef int _top_for(self, i64 card) except -1
    @cython.locals(may_go=bint)
    cdef void _shorten(self, i64 span) noexcept nogil
    cdef void _merge(self) noexcept nogil
    @cython.locals(is_needed=bint)
    cdef bint _holds_without(self, i64 first, i64 stop) noexcept nogil
