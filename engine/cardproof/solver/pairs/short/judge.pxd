cimport cython

from cardproof.solver.pairs.games cimport PairsGame, children, next_up, pile_starts, renamed
from cardproof.solver.pairs.packing cimport (
    CARDS, FOUNDED, HIGHEST, MOST_RESERVE, PILES, SUITS, TABLEAU, crossed_pairs, foundation_height,
    reserve_size,
)
from cardproof.solver.search.intrinsics cimport count, i64, lowest, number, u64, word

@cython.final
cdef class Judge:
    cdef i64 founded, reserve, blockers, spaces, talon, piles_needed, wraps, wrapped
    cdef i64 lowest_foundation, bottom_gaps, reserve_gap, deals, strays, detours, crowding
    cdef i64 burial, late_founded, variants
    cdef i64 blockers_in[MOST_RESERVE + 1]
    cdef u64 played_by[CARDS + 1]
    cdef u64 placed
    cdef PairsGame game

    cdef i64 score(self, u64 tableau, u64 founded, u64 bottoms, u64 details, i64 deals) noexcept nogil
    cdef inline i64 _height_from(self, u64 cards, u64 built, u64 details) noexcept nogil
    cdef inline i64 _gaps(self, u64 cards, u64 details) noexcept nogil
