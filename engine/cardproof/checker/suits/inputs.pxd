cimport cython

from cardproof.checker.intrinsics cimport Int, Word

@cython.final
cdef class Start:
    cdef Int _reserve[16]
    cdef Int _talon[45]
    cdef Word _reserves[16]
    cdef Word _talons[45]
    cdef readonly Word tableau, founded, bottoms, low, high, bases
    cdef readonly Int piles, up, reserve, talon, waste, redeals, draw, most_piles, at_most, passes
    cdef readonly bint limits_passes, moves_runs, moves_tops, autofill, build_on_base
    cdef readonly bint tableau_to_space, take_back, alternates, follows_suit

    cpdef Int reserve_card(self, Int slot) noexcept nogil
    cpdef Word reserve_bottom(self, Int count) noexcept nogil
    cpdef Int talon_card(self, Int slot) noexcept nogil
    cpdef Word talon_before(self, Int slot) noexcept nogil
