cimport cython

from cardproof.solver.family.packing cimport (
    BUILT, DETAILS, HIGH, LOW, WORDS, redeals_made, talon_size, waste_size,
)
from cardproof.solver.kernel.intrinsics cimport i64, mix, number, prefetch, u64, word

@cython.final
cdef class FamilyTable:
    cdef u64[::1] words
    cdef readonly i64 slots, used, draw, passes

    cpdef i64 room(self) noexcept nogil
    cdef void warm(self, u64 built, u64 low, u64 high) noexcept nogil
    cdef bint covers(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef bint admit(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cpdef copy_from(self, FamilyTable old, i64 start, i64 stop)
    cpdef bint deals_to(self, u64 earlier, u64 later) noexcept nogil
    cdef inline i64 _home(self, u64 built, u64 low, u64 high) noexcept nogil
    @cython.locals(is_alike=bint)
    cdef inline i64 _place_for(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
