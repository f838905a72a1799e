cimport cython

from cardproof.burt.kernel.packing cimport CELLS, TRIPLES, VALUES, i64

@cython.final
cdef class Weigher:
    cdef short left[VALUES]
    cdef short ways[TRIPLES]
    cdef int stand_parts[4]
    cdef int gain_parts[4]
    cdef short standing[CELLS * TRIPLES]
    cdef short gaining[CELLS * TRIPLES]

    @cython.locals(triple=i64, hidden=i64, second=i64, third=i64, cell=i64, player=i64,
                   computer=i64, final=i64, stand=i64, draw=i64, pays=list)
    cpdef fill(self)
    @cython.locals(at=i64, cell=i64)
    cpdef follow(self, i64 total, i64 upcard, bint draws)
    @cython.locals(twin=Weigher, at=i64)
    cpdef Weigher copy(self)
    @cython.locals(total=i64, low=i64, middle=i64, high=i64, low_ways=i64, middle_ways=i64, ways=i64)
    cpdef edge(self, stock)
    @cython.locals(value=i64)
    cpdef load(self, stock)
    cdef bint draws(self, i64 cell) noexcept nogil
    @cython.locals(triple=i64, low=i64, middle=i64, high=i64, spare=short, ways=short)
    cdef void count_ways(self) noexcept nogil
    cdef void split_by_tens(self, i64 cell) noexcept nogil
    @cython.locals(total=int, triple=i64)
    cdef inline int _stand(self, i64 cell, i64 first, i64 stop) noexcept nogil
    @cython.locals(total=int, triple=i64)
    cdef inline int _gain(self, i64 cell, i64 first, i64 stop) noexcept nogil
    cdef inline i64 _take(self, i64 value) noexcept nogil
    @cython.locals(worth=i64)
    cdef i64 _worth_of_showing(self, i64 low, i64 middle, i64 high) noexcept nogil
    @cython.locals(cell=i64, best=i64)
    cdef i64 _best(self, i64 first, i64 second, i64 upcard) noexcept nogil
