# `make headers` writes this from talon.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, has
from cardproof.checker.suits.inputs cimport Start
cdef bint deals_to(Start start, Int talon, Int waste, Int redeals, Int later_waste, Int later_redeals) noexcept nogil
cdef bint _is_whole(Start start, Int cards) noexcept nogil
cdef Int next_slot(Start start, Word played, Int slot) noexcept nogil
cdef Int slot_after(Start start, Word played, Int count) noexcept nogil
cdef Int last_slot(Start start, Word cards, Int slot) noexcept nogil
