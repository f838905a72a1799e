cimport cython

from cardproof.solver.family.digging cimport FamilyDigger
from cardproof.solver.family.game cimport FamilyGame
from cardproof.solver.family.packing cimport (
    BUILT, DETAILS, HIGH, LOW, PACK, WORDS, founded_count, reserve_size, sizes_of, talon_size,
    with_note,
)
from cardproof.solver.family.table cimport FamilyTable
from cardproof.solver.kernel.intrinsics cimport i64, mix, number, u64, word

cdef i64 LOST, REACHED, GIVEN_UP

@cython.final
cdef class FamilyLookahead:
    cdef readonly FamilyGame game
    cdef readonly FamilyDigger digger
    cdef public FamilyTable lost
    cdef u64[::1] reached
    cdef u64[:, ::1] stack
    cdef public i64 goal
    cdef readonly i64 states
    cdef i64 stop

    cdef i64 ask(self, u64 built, u64 low, u64 high, u64 details, i64 states) noexcept nogil
    @cython.locals(is_dug_out=bint)
    cdef i64 _search(self, u64 built, u64 low, u64 high, u64 details, i64 row) noexcept nogil
