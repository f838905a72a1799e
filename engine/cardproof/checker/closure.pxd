cimport cython

from cardproof.checker.digging cimport Digging
from cardproof.checker.game cimport Game
from cardproof.checker.intrinsics cimport Int, Word, empty, has, least, only
from cardproof.checker.position_set cimport PositionSet

@cython.final
cdef class Closure:
    cdef Game game
    cdef Digging digging
    cdef PositionSet positions
    cdef Word[::1] start, record
    cdef readonly Word slots
    cdef bint uses_reach

    @cython.locals(count=Int, index=Int)
    cpdef add(self, Word[::1] records)
    cpdef check_slots(self, Word start, Word stop)
    cdef bint _is_dropped(self) noexcept
    @cython.locals(index=Int)
    cdef bint _has_every_result(self) noexcept
    @cython.locals(waste=Int, played=Word)
    cdef bint _is_present(self, Word[::1] records, Int at) noexcept
