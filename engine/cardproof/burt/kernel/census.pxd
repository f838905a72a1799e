cimport cython

from cardproof.burt.kernel.packing cimport (
    BY_LEAD, BY_PLAYER, BY_UPCARD, CELLS, DRAWS, GROUPS, LANES, MARGIN, SPAN, STANDS, VALUES,
    i64, warm_below,
)
from cardproof.burt.kernel.weigher cimport Weigher

@cython.final
cdef class Census:
    cdef Weigher weigher
    cdef readonly i64 rows
    cdef i64 fewest
    cdef double orders
    cdef double[::1] arrivals, edges
    cdef i64 full[VALUES]
    cdef i64 stride[VALUES]
    cdef i64 left[VALUES]
    cdef double factorial[LANES]
    cdef double scale[LANES]
    cdef double one_ten[LANES]
    cdef double two_tens[LANES]
    cdef double three_tens[LANES]
    cdef double best[CELLS * SPAN]
    cdef double reach[CELLS * SPAN]
    cdef double draws[CELLS * SPAN]
    cdef double sums[GROUPS * VALUES * SPAN]
    cdef double ramps[GROUPS * VALUES * SPAN]
    cdef double totals[GROUPS * SPAN]
    cdef double settled[SPAN]
    cdef double waiting[SPAN]
    cdef double echo[SPAN]
    cdef double standing[LANES]
    cdef double drawing[LANES]

    @cython.locals(row=i64)
    cpdef void visit(self, i64 first, i64 stop) noexcept nogil
    @cython.locals(others=i64, value=i64)
    cdef i64 enter(self, i64 row) noexcept nogil
    @cython.locals(lane=i64)
    cdef void _take_up_waiting(self, i64 here) noexcept nogil
    @cython.locals(value=i64, cell=i64, at=i64, lane=i64, stand0=double, stand1=double,
                   stand2=double, stand3=double, gain0=double, gain1=double, gain2=double,
                   gain3=double, draws=double)
    cdef void _weigh_choices(self) noexcept nogil
    cdef inline bint _can_add(self, i64 value) noexcept nogil
    @cython.locals(low=i64, middle=i64, high=i64)
    cdef void _meet_fuller_stocks(self, i64 here) noexcept nogil
    @cython.locals(there=i64, shift=i64, first=i64, second=i64, third=i64, lane=i64,
                   first_orders=double, second_orders=double, third_orders=double)
    cdef inline void _meet(self, i64 here, i64 low, i64 middle, i64 high) noexcept nogil
    @cython.locals(lane=i64)
    cdef inline void _take_in(self, i64 at, i64 there, double orders) noexcept nogil
    @cython.locals(at=i64, cell=i64, lane=i64, group=i64)
    cdef void _sort_deals(self, i64 first_lane) noexcept nogil
    @cython.locals(at=i64, player=i64, upcard=i64, by_player=i64, by_upcard=i64, by_lead=i64, lane=i64)
    cdef inline void _add_deals(self, i64 cell) noexcept nogil
    @cython.locals(lane=i64)
    cdef inline void _add_answers(self, i64 at) noexcept nogil
    @cython.locals(lane=i64, draws=bint, answer=i64, group=i64, shift=i64)
    cdef void _follow_tens(self, i64 first_lane) noexcept nogil
    @cython.locals(lane=i64)
    cdef void _echo(self, i64 answer, i64 tens) noexcept nogil
    @cython.locals(at=i64, total=i64, lane=i64, key=i64, shift=i64, to=i64, wrapping=i64)
    cdef void _ramp(self, i64 group) noexcept nogil
    @cython.locals(lead=i64, computer=i64, player=i64, lane=i64)
    cdef inline void _behind(self, i64 answer, i64 hidden, i64 drawn) noexcept nogil
    cdef inline bint _can_take(self, i64 value) noexcept nogil
    @cython.locals(low=i64, high=i64, there=i64)
    cdef void _finish_hands(self, i64 here) noexcept nogil
    @cython.locals(lane=i64)
    cdef inline void _pass_on(self, i64 here, i64 there, i64 tens) noexcept nogil
    @cython.locals(value=i64, there=i64, at=i64, lane=i64)
    cdef void _draw_for_computer(self, i64 here, i64 tens) noexcept nogil
