# `make headers` writes this from lookup.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, size
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.intrinsics cimport Position, position
from cardproof.checker.pairs.position_set cimport PositionSet
from cardproof.checker.pairs.proved.card_sets cimport twins
from cardproof.checker.pairs.proved.twin_game cimport reach, reserve_top, safe_card
cdef extern from *:
    Int _WASTE_SIZES "((long long){35})"
cdef bint leads_in(Start start, PositionSet known, Position here, Word moved) noexcept nogil
cdef bint is_present(Start start, PositionSet known, Position here) noexcept nogil
cdef Word in_reach(Start start, Position here, Int waste) noexcept nogil
cdef bint _reaches(Start start, PositionSet known, Position here, Word missing, Int slot, Int tries) noexcept nogil
cdef bint has_cards(PositionSet known, Int slot, Position here) noexcept nogil
