# `make headers` writes this from lookup.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position
from cardproof.checker.suits.position_set cimport PositionSet
from cardproof.checker.suits.proved.cards cimport BURIED, EXACT
from cardproof.checker.suits.proved.talon cimport deals_to
cdef bint keeps_bottoms(Start start, Int kind, Int reserve) noexcept nogil
cdef bint is_present(Start start, PositionSet known, Position here, Int kind) noexcept nogil
cdef Int slot_for(Start start, PositionSet known, Position here, Int kind) noexcept nogil
cdef bint has_buried(Start start, PositionSet known, Word founded, Word waste, Word stock, Int reserve) noexcept nogil
cdef bint is_filled(PositionSet known, Int slot) noexcept nogil
