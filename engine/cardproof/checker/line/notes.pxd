cimport cython

from cardproof.checker.intrinsics cimport Int
from cardproof.checker.line.inputs cimport Line
from cardproof.checker.line.proved.replay cimport (
    DEAL, ENDS, REDEAL, REDEALS, SHEET, UNDER, WASTE, carried, destination, end, end_after, filler,
)
from cardproof.checker.table cimport Table

cdef Int _ENTRY_SIZE, _SHEET_SIZE

@cython.locals(notes=int[::1], times=Int, sheets=Int, sheet=Int, entry=Int, waste=Int, redeals=Int)
cpdef write_notes(Table table, Line line)
@cython.locals(
    first=int, under=int, count=int, landing=int, fills=int, zone_end=int, card=int, place=int,
    is_carried=int, closes_up=int, moved=int, later=Int,
)
cdef Int _write_next_sheet(Table table, Line line, Int time, Int now) noexcept nogil
