cimport cython

from cardproof.player.kernel.board cimport (
    DEAL, FIRST_RESERVE_SLOT, FOUNDED_WORD, FROM_SLOT, SIZES_WORD, UP, WORDS, Board, card_in,
    reserve_in, source_in, talon_in, target_in,
)
from cardproof.player.kernel.features cimport Features
from cardproof.player.kernel.network cimport WHOLE, WIN, Evaluator, Network
from cardproof.player.kernel.tree cimport Tree
from cardproof.solver.pairs.games cimport next_up
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, number, u64, word
from cardproof.solver.pairs.packing cimport ALL, PILES

cpdef enum:
    MOST_CANDIDATES = 32
    MOST_REVEALS_AHEAD = 3
    PATIENCE = 20
    MOVE_CHARGE = 10
    IMAGINED_STOCKS = 8
    SPARSENESS = 4
    ENDING_POSITIONS = 4000
    FREE_MOVES = 20
    TOLLED_MOVES = 100
    SHORTEST = 0
    DIVING = 1
    DIGGING = 2
    GUIDED = 3

cpdef i64 payout(u64 founded) noexcept nogil

@cython.final
cdef class Planner:
    cdef readonly Board board
    cdef readonly Features features
    cdef readonly Network network
    cdef readonly Evaluator evaluator
    cdef readonly Tree tree
    cdef object roots
    cdef bint skips_shuffles
    cdef public bint dives
    cdef public i64 toll

    cdef i64 found
    cdef i64 nodes[MOST_CANDIDATES]
    cdef i64 valued[MOST_CANDIDATES]
    cdef i64 values[MOST_CANDIDATES]
    cdef u64 keys[MOST_CANDIDATES]
    cdef u64 held[WORDS * (MOST_REVEALS_AHEAD + 1)]

    cpdef i64 value(self, i64 charge) noexcept nogil
    cpdef i64 value_over_stocks(self, i64 charge, i64 stocks) noexcept nogil
    cpdef i64 look_ahead(self, i64 limit, i64 reveals) noexcept nogil
    cdef i64 _mean_over(self, u64 cards, i64 limit, i64 reveals) noexcept nogil
    cdef u64 _some_hidden(self, i64 turn) noexcept nogil
    @cython.locals(is_long=bint)
    cpdef bint guides_endings(self) noexcept nogil
    @cython.locals(is_guided=bint)
    cdef i64 plan(self, i64 limit) noexcept nogil
    @cython.locals(can_deal=bint, is_wide=bint)
    cdef i64 _search(self, i64 limit, i64 width) noexcept nogil
    cdef i64 _bank(self, i64 manner) noexcept nogil
    cdef inline i64 _promise(self, i64 manner, i64 parent) noexcept nogil
    cdef inline bint _grow(self, i64 parent, i64 move) noexcept nogil
    cdef i64 _postponed(self, i64 node) noexcept nogil
    cdef bint _could_be_sooner(self, i64 move, i64 node) noexcept nogil
    cdef inline bint _same_pile(self, i64 node, i64 other, i64 pile) noexcept nogil
    cdef void _keep(self, i64 node, i64 valued, i64 value, i64 width) noexcept nogil
