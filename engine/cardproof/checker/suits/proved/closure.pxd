# `make headers` writes this from closure.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position, position
from cardproof.checker.suits.position_set cimport PositionSet
from cardproof.checker.suits.proved.cards cimport BURIED, COUNTED, EXACT, TWINS
from cardproof.checker.suits.proved.digging cimport is_buried, is_dropped
from cardproof.checker.suits.proved.lookup cimport is_present
from cardproof.checker.suits.proved.moves cimport keeps_moves
from cardproof.checker.suits.proved.opening cimport describes
from cardproof.checker.table cimport Table
from cardproof.checker.validity.invariant cimport is_valid
cpdef bint accepts(Table table, Start start, PositionSet known) except -1
cdef bint holds(Start start, PositionSet known) except -1
cdef bint _are_closed(Start start, PositionSet known, Int low, Int high) except -1
cdef bint _is_closed(Start start, PositionSet known, Position here) noexcept nogil
cdef bint _is_counted(Start start, PositionSet known, Position here) noexcept nogil
