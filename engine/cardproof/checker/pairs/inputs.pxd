cimport cython

from cardproof.checker.intrinsics cimport Int, Word

@cython.final
cdef class Start:
    cdef Word _reserves[14]
    cdef Word _talons[35]
    cdef readonly Word tableau, founded, bottoms, across, reserve, dealt, free
    cdef readonly Int dealt_size, waste, draw, at_most
    cdef readonly bint redeals, autofill, build_on_base, moves_runs, moves_tops, tableau_to_space
    cdef readonly bint forgets_layout, uses_reach, plays_safe, stops_at_empty_reserve, digs
    cdef readonly bint finds_knots, plays_wider, looks_ahead
    cdef readonly Start coarser

    cdef inline Word reserve_bottom(self, Int count) noexcept nogil:
        return self._reserves[count if 0 <= count <= 13 else 0]
    cdef inline Word talon_before(self, Int slot) noexcept nogil:
        return self._talons[slot if 0 <= slot <= 34 else 0]
