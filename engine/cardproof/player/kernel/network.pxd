cimport cython

from cardproof.player.kernel.features cimport END, MORE_ROWS, ROWS, Features
from cardproof.solver.search.intrinsics cimport i64

cpdef enum:
    UNITS = 64
    WHOLE = 1048576
    WIN = 104857600
    LOGIT = 256
    MOST_LOG_ODDS = 3072
    TABLE_ONE = 1024
    OUTPUT_ONE = 512
    MOST_OUTPUT = 1023

@cython.locals(one=object, shrink=object, odds_against=object)
cdef list _shares()

@cython.final
cdef class Network:
    cdef readonly short[::1] table
    cdef readonly short output[UNITS]
    cdef readonly i64 bias
    cdef int shares[MOST_LOG_ODDS + 1]

    cpdef i64 share(self, i64 log_odds) noexcept nogil

@cython.final
cdef class Evaluator:
    cdef readonly Network network
    cdef Features features
    cdef short active[UNITS]

    @cython.locals(sums=cython.short[64], total=cython.int, index=i64, start=i64, unit=i64)
    cpdef i64 log_odds(self) noexcept nogil
