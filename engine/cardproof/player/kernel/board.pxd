cimport cython

from cardproof.solver.pairs.games cimport (
    both_twins, children, covered, linked, next_up, pairs_of, parents, safe_cards, successors,
)
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, mix, number, u64, word
from cardproof.solver.pairs.packing cimport ALL, BASES, FOUNDATION, PAIRS, PILES, SPACE

cpdef enum:
    SLOTS = 64
    FIRST_RESERVE_SLOT = 44
    MOST_MOVES = 256
    UP = 4
    FROM_SLOT = 4
    DEAL = 127
    FOUNDED_WORD = 4
    CROSSED_WORD = 5
    SIZES_WORD = 6
    WORDS = 7
    AFTER_REDEAL = 8388608
    ALTERNATE = 0
    IN_SUIT = 1
    ANY_SUIT = 2
    LEVELS = 8191

cdef i64 move_of(i64 card, i64 source, i64 target) noexcept nogil
cpdef i64 card_in(i64 move) noexcept nogil
cpdef i64 source_in(i64 move) noexcept nogil
cpdef i64 target_in(i64 move) noexcept nogil
cdef u64 talon_in(u64 sizes) noexcept nogil
cdef i64 reserve_in(u64 sizes) noexcept nogil
cdef i64 nth(u64 bits, i64 index) noexcept nogil
cdef u64 levels_of(u64 cards) noexcept nogil

@cython.final
cdef class Board:
    cdef readonly i64 draw, build, all_redeals, missing_piles, full_reserve
    cdef readonly bint redeals, autofill, moves_tops, moves_runs, tableau_to_space
    cdef readonly bint counts_passes, open_reserve, is_relative
    cdef public bint sees_top
    cdef readonly u64 buildable, first_up

    cdef readonly i64 cards[SLOTS]
    cdef readonly u64 hidden, unseen

    cdef readonly u64 piles[PILES]
    cdef readonly i64 tops[PILES]
    cdef readonly i64 bottoms[PILES]
    cdef readonly u64 founded, crossed, recoloured, talon
    cdef readonly i64 reserve, cursor, since, spare
    cdef u64 words[WORDS]

    cdef i64 moves[MOST_MOVES]
    cdef u64 takes[PILES]
    cdef readonly u64 rising, wanted
    cdef i64 move_count, space, toll

    cdef void clear(self, i64 reserve, i64 talon) noexcept nogil
    cdef void tell(self, i64 slot, i64 card) noexcept nogil
    @cython.locals(slot=i64)
    cpdef void cover(self, i64 cards) noexcept nogil
    cdef void eliminate(self) noexcept nogil
    cdef void imagine(self, u64 slots, u64 seed) noexcept nogil
    cdef void suppose(self, i64 card) noexcept nogil
    cpdef u64 blanks(self) noexcept nogil
    cpdef i64 reserve_slot(self) noexcept nogil
    cpdef i64 reserve_top(self) noexcept nogil
    cdef i64 waste(self) noexcept nogil
    cdef i64 spaces(self) noexcept nogil
    cpdef i64 cards_on_base_cards(self) noexcept nogil
    cpdef i64 cards_over_next(self) noexcept nogil
    cpdef bint is_aligned(self) noexcept nogil
    cpdef bint needs_imagined_stock(self) noexcept nogil
    cpdef i64 free_look(self) noexcept nogil
    cpdef bint has_wide_choice(self) noexcept nogil
    cdef u64 fitting(self, u64 cards) noexcept nogil
    cdef u64 supports(self, i64 card) noexcept nogil
    cdef u64 key(self) noexcept nogil
    cdef void pack(self) noexcept nogil
    cdef void unpack(self) noexcept nogil
    cdef inline u64 _pile_word(self, i64 pile) noexcept nogil
    cpdef void play(self, i64 move) noexcept nogil
    cdef void put(self, i64 card, u64 run, i64 top, i64 pile) noexcept nogil
    cdef inline u64 _lift(self, i64 card, i64 pile) noexcept nogil
    cpdef i64 under(self, i64 card) noexcept nogil
    cdef inline u64 _safe_cards(self) noexcept nogil
    cpdef i64 safe_move(self) noexcept nogil
    cdef inline u64 _safe_builds(self) noexcept nogil
    cdef inline i64 _pile_that_takes(self, i64 card) noexcept nogil
    cdef void settle(self) noexcept nogil
    cdef i64 generate(self) noexcept nogil
    cdef inline void _from_pile(self, i64 pile) noexcept nogil
    cdef inline void _from_talon(self) noexcept nogil
    cdef inline void _from_slot(self, i64 slot) noexcept nogil
    cdef inline void _build(self, i64 card, i64 source, bint enters_space) noexcept nogil
    cdef inline void _offer(self, i64 move) noexcept nogil
