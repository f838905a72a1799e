cimport cython

from cardproof.solver.pairs.packing cimport (
    ALL, BASES, BOTTOMS, CARDS, CARD_BITS, CLUBS, DETAILS, FOUNDED, HALF_BITS, HEIGHT_BITS,
    HIGH_HALF, KEY_BOTTOMS, KEY_FIRST_HEIGHT, KEY_REACH, KEY_REMAINDER, LOW_HALF, MOST_TALON, PAIRS,
    RECORD_WASTE, SLOT_WORDS, SUITS, TABLEAU, WASTES_PER_SLOT, WHOLE_REACH, all_heights,
    crossed_pairs, details_of, foundation_height, waste_size,
)
from cardproof.solver.search.game cimport Table
from cardproof.solver.search.intrinsics cimport bit, i64, lowest, mix, number, prefetch, u64, word
from cardproof.solver.search.packing cimport MOST_RESULTS, WORDS

cdef class PairsTable(Table):
    cdef bint redeals, uses_reach
    cdef u64 key_bits
    cdef u64 key_of[MOST_TALON + 1]
    cdef u64 reach_of[MOST_TALON + 1]
    cdef u64 firsts[MOST_RESULTS]
    cdef u64 seconds[MOST_RESULTS]
    cdef u64 reaches[MOST_RESULTS]
    cdef i64 homes[MOST_RESULTS]

    cdef void prepare(
        self, i64 index, u64 tableau, u64 founded, u64 bottoms, u64 details
    ) noexcept nogil
    cdef bint admit(self, i64 index, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef bint has(self, i64 index, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cpdef copy_from(self, Table old, i64 start, i64 stop)
    cpdef i64 export(self, i64 start, i64 stop, u64[::1] records)
    @cython.final
    cdef inline i64 _waste_in(self, i64 slot, i64 half) noexcept nogil
    @cython.final
    cdef inline u64 _joined(self, u64 reach, u64 known) noexcept nogil
    @cython.final
    cdef inline i64 _home(self, u64 first, u64 second) noexcept nogil
    @cython.final
    cdef inline i64 _find(self, u64 first, u64 second, i64 slot) noexcept nogil

cdef u64 _founded_in(u64 first, u64 second) noexcept nogil
cdef u64 _bottoms_in(u64 second) noexcept nogil
