# `make headers` writes this from twin_moves.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, lowest
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.intrinsics cimport Position, position
from cardproof.checker.pairs.position_set cimport PositionSet
from cardproof.checker.pairs.proved.card_sets cimport above, pairs_of, renamed, suit_of, twins
from cardproof.checker.pairs.proved.lookup cimport leads_in
from cardproof.checker.pairs.proved.twin_game cimport chain, has_space, joining, room, wanted_pair
cdef bint keeps_twin_move(Start start, PositionSet known, Position here, Word card, bint up) noexcept nogil
cdef bint _keeps_chains(Start start, PositionSet known, Position here, Word card, bint up, Word pairs) noexcept nogil
cdef bint _keeps_result(Start start, PositionSet known, Position here, Word card, bint up, Word links) noexcept nogil
