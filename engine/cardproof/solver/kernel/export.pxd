from cardproof.solver.kernel.intrinsics cimport bit, i64, number, u64, word
from cardproof.solver.kernel.packing cimport (
    BOTTOMS, DETAILS, FOUNDED, POSITION_WORDS, SUITS, TABLEAU, WASTES_PER_SLOT, crossed_pairs,
    foundation_height,
)
from cardproof.solver.kernel.table cimport Table

cdef i64 _RECORD_WASTE

cpdef i64 export(Table table, i64 start, i64 stop, u64[::1] records)
cdef u64 _founded(u64 details) noexcept nogil
