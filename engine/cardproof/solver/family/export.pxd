from cardproof.solver.family.digging cimport FamilyDigger
from cardproof.solver.family.packing cimport (
    BUILT, DETAILS, DIGGING_STATES, HIGH, LANE, LOW, RANKS, WORDS, note_in, redeals_made,
    waste_size,
)
from cardproof.solver.family.table cimport FamilyTable
from cardproof.solver.kernel.intrinsics cimport i64, number, u64, word

cpdef i64 export(
    FamilyTable table, i64 start, i64 stop, i64 base, i64 kind, u64[::1] records
) noexcept
cpdef i64 list_failures(FamilyDigger digger, FamilyTable lost, i64 start, i64 stop) noexcept
cdef u64 _by_rank(u64 cards, i64 base) noexcept nogil
