cimport cython

from cardproof.solver.family.game cimport FamilyGame
from cardproof.solver.family.lookahead cimport LOST, FamilyLookahead
from cardproof.solver.family.packing cimport (
    BUILT, DETAILS, HIGH, LOW, MOST_RESULTS, PACK, WORDS, founded_count, move_target, moved_card,
    note_in, with_note,
)
from cardproof.solver.family.table cimport FamilyTable
from cardproof.solver.kernel.intrinsics cimport i64, mix, number, u64, word

@cython.final
cdef class FamilyDepthFirst:
    cdef FamilyGame game
    cdef public FamilyTable table
    cdef FamilyLookahead lookahead
    cdef u64[:, ::1] stack
    cdef unsigned char[::1] layouts
    cdef i64 question, most_layouts, best_row
    cdef readonly i64 depth, states, best

    @cython.locals(has_room=bint)
    cdef void _run(self, i64 stop) noexcept nogil
    cdef bint _is_dropped(self, u64 built, u64 low, u64 high, u64 details) noexcept nogil
    cdef void _push_new(self, i64 found) noexcept nogil
