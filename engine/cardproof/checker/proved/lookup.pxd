from cardproof.checker.intrinsics cimport Int, Position, Word, size
from cardproof.checker.position_set cimport PositionSet
from cardproof.checker.proved.twin_game cimport reach
from cardproof.checker.start cimport Start

cdef Int _WASTE_SIZES

cdef bint is_present(Start start, PositionSet known, Position here, Word crossed) noexcept nogil
cdef Word in_reach(Start start, Position here, Int waste) noexcept nogil
cdef bint _reaches(
    Start start, PositionSet known, Position here, Word missing, Int slot, Int tries
) noexcept nogil
cdef bint has_cards(PositionSet known, Int slot, Position here) noexcept nogil
