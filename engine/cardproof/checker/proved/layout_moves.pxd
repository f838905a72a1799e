from cardproof.checker.intrinsics cimport Int, Position, Word, position, size
from cardproof.checker.position_set cimport PositionSet
from cardproof.checker.proved.card_sets cimport PAIRS, pairs_of, parents, twins, under
from cardproof.checker.proved.lookup cimport leads_in
from cardproof.checker.proved.twin_game cimport buildable
from cardproof.checker.start cimport Start

cdef Int _LONGEST_PILE

cdef bint keeps_layout_move(
    Start start, PositionSet known, Position here, Word card, bint up
) noexcept nogil
cdef bint _keeps_build(
    Start start, PositionSet known, Position here, Word card, Word top
) noexcept nogil
cdef bint _lies_under(Word built, Word across, Word card, Word top, Int steps) noexcept nogil
