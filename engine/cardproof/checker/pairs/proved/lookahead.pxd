# `make headers` writes this from lookahead.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, size
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.intrinsics cimport Position, position
from cardproof.checker.pairs.position_set cimport PositionSet
from cardproof.checker.pairs.proved.card_sets cimport both_twins, pairs_of, parents, renamed, tally
from cardproof.checker.pairs.proved.layout_game cimport renamed_across, stripped_piles
from cardproof.checker.pairs.proved.lookup cimport leads_in
cdef bint is_hopeless(Start start, PositionSet known, Position here) noexcept nogil
cdef bint _answers(Start start, PositionSet known, Position here, Int most_dealt, bint has_no_layout) noexcept nogil
cdef Word _asked_tableau(Start start, Word tableau, Word founded, Word bottoms) noexcept nogil
cdef Word _misnamed(Word tableau, Word unnamed) noexcept nogil
cdef Word _stripped(Start start, Word tableau, Word bottoms) noexcept nogil
