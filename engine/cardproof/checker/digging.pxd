cimport cython

from cardproof.checker.game cimport Game
from cardproof.checker.intrinsics cimport Int, Word, has, only, size
from cardproof.checker.position cimport card_at, suit_of

cdef Word _with_one(Word cards) noexcept
cdef Word _with_two(Word cards) noexcept
cdef Int _runs(Word allowed, Word needed) noexcept
cdef bint _fits(Word allowed, Word needed, Int pair, Int count) noexcept
cpdef bint is_playable(Int card, Word allowed, Word needed, bint is_blocked) noexcept

@cython.final
cdef class Heap:
    cdef Int tops[35]
    cdef Word sets[35]
    cdef Word blocks[35]
    cdef Int size

    cdef inline void add(self, Int card, Word blocks) noexcept

@cython.final
cdef class Digging:
    cdef Game game
    cdef Heap waste, reserve, stock
    cdef Word above[52]
    cdef Int stocks[14]

    @cython.locals(a=Int, r=Int)
    cpdef bint drops(self) noexcept
    @cython.locals(place=Int)
    cdef void _read_heaps(self) noexcept
    @cython.locals(steps=Int, r=Int, t=Int)
    cdef bint _play_waste(self, Int a) noexcept
    @cython.locals(r=Int)
    cdef void _play_reserve(self, Int a) noexcept
    cdef inline bint _is_playable(self, Int card, Int a, Int r, Int t, Int unsure) noexcept
