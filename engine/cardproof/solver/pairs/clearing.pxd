from cardproof.solver.pairs.games cimport LayoutGame
from cardproof.solver.pairs.packing cimport CARDS, reserve_size
from cardproof.solver.search.intrinsics cimport count, i64, u64

cdef class ClearingGame(LayoutGame):
    cdef i64 worth(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
