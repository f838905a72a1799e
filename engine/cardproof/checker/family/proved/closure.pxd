# `make headers` writes this from closure.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.family.inputs cimport Start
from cardproof.checker.family.intrinsics cimport Position, position
from cardproof.checker.family.position_set cimport PositionSet
from cardproof.checker.family.proved.cards cimport BURIED, COUNTED, EXACT
from cardproof.checker.family.proved.digging cimport is_buried, is_dropped
from cardproof.checker.family.proved.lookup cimport is_present
from cardproof.checker.family.proved.moves cimport keeps_moves
from cardproof.checker.family.proved.opening cimport describes
from cardproof.checker.table cimport Table
from cardproof.checker.validity.invariant cimport is_valid
cpdef bint accepts(Table table, Start start, PositionSet known) except -1
cdef bint holds(Start start, PositionSet known) except -1
cdef bint _are_closed(Start start, PositionSet known, Int low, Int high) except -1
cdef bint _is_closed(Start start, PositionSet known, Position here) noexcept nogil
