cimport cython

from cardproof.checker.intrinsics cimport Int

@cython.final
cdef class Table:
    cdef short _starts[11]
    cdef short _cards[52]
    cdef short _zones[52]
    cdef short _slots[52]
    cdef readonly Int draw, passes, build, piles, reserve_size, fixed_base
    cdef readonly bint limits_passes, top_card_moves, any_run_moves, take_back
    cdef readonly bint autofill, tableau_to_space, build_on_base, open_reserve
    cdef readonly Int base, waste, redeals, at_most

    cdef Int length(self, Int zone) noexcept nogil
    cdef Int at(self, Int zone, Int slot) noexcept nogil
    cdef Int zone(self, Int card) noexcept nogil
    cdef Int slot(self, Int card) noexcept nogil
