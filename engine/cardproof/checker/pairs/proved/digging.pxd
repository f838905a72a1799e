# `make headers` writes this from digging.py.
from cardproof.checker.intrinsics cimport Int
from cardproof.checker.intrinsics cimport Row, Word, entry, row_of, size, with_entry
from cardproof.checker.pairs.inputs cimport Start
from cardproof.checker.pairs.proved.card_sets cimport ALL, PAIRS, above, both_twins, carried, pairs_of, parents, tally
from cardproof.checker.pairs.proved.twin_game cimport talon_card
cdef extern from *:
    Int _NO_WAY "((long long){99})"
cdef bint is_buried(Start start, Word tableau, Word founded, Int waste_size) noexcept nogil
cdef Int _end_of_waste(Start start, Word talon, Int waste_size, Int slot) noexcept nogil
cdef bint _digs_out(Start start, Word founded, Word talon, Int waste, Int reserve, Int full_reserve, Row stocks, bint has_dug) noexcept nogil
cdef Int _stock_left(Start start, Word founded, Word talon, Word card, Word hidden, Int stock) noexcept nogil
cdef bint _can_play(Word card, Word founded, Word hidden, Word unsure) noexcept nogil
cdef bint is_playable(Word card, Word may_hold, Word must_hold, bint is_blocked) noexcept nogil
cdef bint _fits(Word allowed, Word needed) noexcept nogil
cdef Int fewest_piles(Word allowed, Word needed) noexcept nogil
cdef Word run_ends(Word allowed, Word needed) noexcept nogil
