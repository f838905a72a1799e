# `make headers` writes this from digging.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has
from cardproof.checker.suits.inputs cimport Start
from cardproof.checker.suits.intrinsics cimport Position
from cardproof.checker.suits.position_set cimport PositionSet
from cardproof.checker.suits.proved.cards cimport above, alone, higher, row_of_card
from cardproof.checker.suits.proved.lookup cimport has_buried
from cardproof.checker.suits.proved.piles cimport NO_ROW, fewest_piles
from cardproof.checker.suits.proved.talon cimport last_slot, slot_after
cdef bint is_dropped(Start start, PositionSet known, Position here) noexcept nogil
cdef bint is_buried(Start start, PositionSet known, Word founded, Word waste, Word stock, Int reserve) noexcept nogil
cdef bint _keeps_waste(Start start, PositionSet known, Word founded, Word waste, Word stock, Int reserve, Int top, Int slot) noexcept nogil
cdef bint _can_play(Start start, Int card, Word founded, Word hidden, Word unsure) noexcept nogil
