# `make headers` writes this from twin_game.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Word, first, lowest, size
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.proved.card_sets cimport ALL, BASES, PAIRS, both_twins, carried, children, next_up, pairs_of, parents, tally, twins
cdef extern from *:
    Word _EVERY_THIRD "((unsigned long long){0x924924924})"
cdef Word buildable(Start start) noexcept nogil
cdef Word reserve_top(Start start, Word waiting) noexcept nogil
cdef Word talon_card(Start start, Int slot) noexcept nogil
cdef Word reach(Start start, Int cards, Int waste) noexcept nogil
cdef Word _in_step(Start start, Int waste) noexcept nogil
cdef Word pile_starts(Start start, Word tableau) noexcept nogil
cdef bint has_space(Start start, Word tableau, Word bottoms) noexcept nogil
cdef Word room(Start start, Word tableau, Word bottoms) noexcept nogil
cdef Word wanted_pair(Start start, Word card, bint goes_up) noexcept nogil
cdef Word joining(Start start, Word tableau, Word bottoms) noexcept nogil
cdef Word unplaceable(Start start, Word tableau, Word founded, Word bottoms) noexcept nogil
cdef Word chain(Start start, Word hand, Word with_room, Word pair) noexcept nogil
cdef Word in_hand(Start start, Word tableau, Word founded) noexcept nogil
cdef Word risen(Word founded, Word hand) noexcept nogil
cdef Word safe_card(Start start, Word tableau, Word founded) noexcept nogil
cdef Word _unwanted(Start start, Word gone) noexcept nogil
cdef Word due(Start start, Word tableau, Word founded) noexcept nogil
cpdef bint is_won(Start start, Word tableau, Word founded) noexcept nogil
