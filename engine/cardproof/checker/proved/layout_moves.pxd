from cardproof.checker.intrinsics cimport Position, Word, position, size
from cardproof.checker.position_set cimport PositionSet
from cardproof.checker.proved.card_sets cimport PAIRS, pairs_of, parents, twins, under
from cardproof.checker.proved.layout_game cimport with_load
from cardproof.checker.proved.lookup cimport leads_in
from cardproof.checker.proved.twin_game cimport buildable
from cardproof.checker.start cimport Start

cdef bint keeps_layout_move(
    Start start, PositionSet known, Position here, Word card, bint up
) noexcept nogil
cdef bint _keeps_build(
    Start start, PositionSet known, Position here, Word card, Word top
) noexcept nogil
