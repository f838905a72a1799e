cimport cython

from cardproof.player.kernel.board cimport ANY_SUIT, MOST_MOVES, WORDS, Board
from cardproof.solver.search.intrinsics cimport bit, count, i64, number, u64, word

cpdef enum:
    NODE_BITS = 24
    MOST_DEPTH = 65535
    STAMPS = 65536

cdef i64 _table_size(i64 nodes) noexcept nogil

@cython.final
cdef class Tree:
    cdef Board board
    cdef u64[::1] words, recoloured, queue, seen
    cdef u64 mask, stamp
    cdef readonly i64 capacity, limit, size, waiting, richest, most_up

    cdef void clear(self, i64 limit) noexcept nogil
    cdef bint can_grow(self) noexcept nogil
    cdef void add_root(self) noexcept nogil
    cdef bint add_if_new(self, i64 parent, i64 move) noexcept nogil
    cdef i64 add(self, i64 parent, i64 move) noexcept nogil
    cdef inline void _store(self, u64 link) noexcept nogil
    cdef inline bint _is_new(self) noexcept nogil
    cdef void load(self, i64 node) noexcept nogil
    cdef u64 word_of(self, i64 node, i64 index) noexcept nogil
    cdef i64 parent(self, i64 node) noexcept nogil
    cdef i64 move(self, i64 node) noexcept nogil
    cdef i64 depth(self, i64 node) noexcept nogil
    cdef void push(self, i64 node, i64 priority) noexcept nogil
    cdef i64 pop(self) noexcept nogil
