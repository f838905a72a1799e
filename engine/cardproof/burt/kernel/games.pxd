cimport cython

from cardproof.burt.kernel.packing cimport LANES, VALUES, i64, u64
from cardproof.burt.kernel.weigher cimport Weigher

cdef u64 _WORD, _STEP, _FIRST_FACTOR, _SECOND_FACTOR

@cython.final
cdef class Games:
    cdef Weigher weigher
    cdef const unsigned char[::1] has_edge
    cdef i64[::1] full, cards, stride, tags, high, low, by_count, bank, length
    cdef readonly i64[::1] games, wins
    cdef readonly double[::1] hands, squares
    cdef i64 fewest, opening, bettors, size, place, count, divisor
    cdef u64 state

    @cython.locals(playing=i64, bettor=i64, _=i64)
    cpdef i64 play(self, i64 packs, bint starts_games) noexcept nogil
    cdef inline bint _is_playing(self, i64 bettor) noexcept nogil
    @cython.locals(value=i64, bettor=i64, has_edge=bint, counts_high=bint, is_high=bint)
    cdef void _play_pack(self) noexcept nogil
    @cython.locals(player=i64, computer=i64)
    cdef i64 _play_hand(self) noexcept nogil
    cdef inline void _settle(self, i64 bettor, i64 bet, i64 result) noexcept nogil
    @cython.locals(at=i64, value=i64)
    cdef inline i64 _deal(self) noexcept nogil
    @cython.locals(bits=u64)
    cdef inline u64 _random(self) noexcept nogil
