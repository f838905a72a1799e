# `make headers` writes this from layout_game.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.proved.card_sets cimport both_twins, children, parents, renamed, twins, under
from cardproof.checker.pairs.proved.twin_game cimport buildable
cdef Word fitted(Start start, Word card) noexcept nogil
cdef Word laid_across(Word across, Word card, Word parent) noexcept nogil
cdef Word renamed_across(Word across, Word pairs) noexcept nogil
cdef Word over(Word built, Word across, Word cards) noexcept nogil
cdef Word with_load(Word built, Word across, Word cards) noexcept nogil
cdef Word stripped_piles(Start start, Word tableau, Word bottoms, Word across) noexcept nogil
