# `make headers` writes this from layout_moves.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, lowest, size
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.intrinsics cimport Position, position
from cardproof.checker.pairs.position_set cimport PositionSet
from cardproof.checker.pairs.proved.card_sets cimport PAIRS, above, pairs_of, renamed, suit_of, twins, under
from cardproof.checker.pairs.proved.layout_game cimport fitted, laid_across, renamed_across, with_load
from cardproof.checker.pairs.proved.lookup cimport leads_in
cdef bint keeps_layout_move(Start start, PositionSet known, Position here, Word card, bint up) noexcept nogil
cdef bint _may_start(Start start, Position here, Word card) noexcept nogil
cdef bint _keeps_rises(Start start, PositionSet known, Position here, Word card, Word tops) noexcept nogil
cdef bint _keeps_rise(Start start, PositionSet known, Position here, Word card, Word pairs) noexcept nogil
cdef bint _keeps_builds(Start start, PositionSet known, Position here, Word card, Word last, Word tops) noexcept nogil
cdef bint _keeps_build(Start start, PositionSet known, Position here, Word card, Word last, Word top) noexcept nogil
