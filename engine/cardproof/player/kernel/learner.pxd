cimport cython
from libc.math cimport sqrt

from cardproof.player.kernel.board cimport SLOTS, Board
from cardproof.player.kernel.features cimport MOST_ROWS, Features
from cardproof.player.kernel.network cimport (
    LOGIT, MOST_OUTPUT, OUTPUT_ONE, TABLE_ONE, UNITS, WHOLE, WIN, Evaluator, Network,
)
from cardproof.player.kernel.planner cimport Planner, payout
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, mix, number, u64, word
from cardproof.solver.pairs.packing cimport CARDS, PILES

cpdef enum:
    REMEMBERED = 131072
    MOST_STEPS = 1024
    ON_THE_WAY = -1

@cython.final
cdef class Learner:
    cdef Planner planner
    cdef Board board
    cdef Features features
    cdef Network network
    cdef Evaluator evaluator
    cdef i64 replays
    cdef double persistence, luck_removed

    cdef float[::1] table
    cdef double[::1] squares
    cdef double output[UNITS]
    cdef float change[UNITS]
    cdef double bias, all_squares

    cdef short[::1] examples, sizes
    cdef double[::1] targets
    cdef i64 stored, steps
    cdef i64 truth[SLOTS]
    cdef i64 paid[MOST_STEPS]
    cdef i64 values[MOST_STEPS]
    cdef i64 luck[MOST_STEPS]
    cdef u64 random

    cpdef i64 learn_from(self, i64 seed, i64 games, i64 limit, double rate) noexcept nogil
    cdef i64 _below(self, i64 bound) noexcept nogil
    cdef void _deal(self) noexcept nogil
    cdef void _show(self, u64 slots) noexcept nogil
    @cython.locals(is_wide=bint)
    cdef i64 _play(self, i64 limit) noexcept nogil
    cdef i64 _luck(self) noexcept nogil
    cdef void _note_on_the_way(self, i64 node) noexcept nogil
    cdef void _note(self, i64 value, i64 luck) noexcept nogil
    cdef void _set_targets(self, i64 result) noexcept nogil
    cdef void _learn(self, i64 example, double rate) noexcept nogil
    cdef inline void _change_row(self, i64 start, float scale) noexcept nogil
