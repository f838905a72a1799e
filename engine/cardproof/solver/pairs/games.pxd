cimport cython

from cardproof.solver.pairs.digging cimport Digger
from cardproof.solver.pairs.packing cimport (
    ALL, ANY_PILE, BASES, BOTTOMS, CARDS, CLUBS, DETAILS, EVERY_THIRD, FIRST_PAIR,
    FIRST_TWELVE_PAIRS, FOUNDATION, FOUNDED, HIGHEST, LAST_PAIR, MOST_CHAINS, MOST_RESERVE,
    MOST_TALON, MOVE_BITS, PAIRS, PILES, SAFE_ANSWERS, SPACE, TABLEAU, crossed_pairs, move_target,
    moved_card, one_card_up, reserve_size, waste_size, with_crossed_pairs, with_move,
    with_waste_size, without_move, without_reserve_top,
)
from cardproof.solver.pairs.table cimport PairsTable
from cardproof.solver.search.game cimport Game
from cardproof.solver.search.intrinsics cimport bit, count, i64, lowest, mix, number, u64, word

cdef u64 twins(u64 cards) noexcept nogil
cdef u64 pairs_of(u64 cards) noexcept nogil
cdef u64 both_twins(u64 pairs) noexcept nogil
cdef u64 tally(u64 cards) noexcept nogil
cdef u64 parents(u64 cards) noexcept nogil
cdef u64 children(u64 cards) noexcept nogil
cdef u64 successors(u64 cards) noexcept nogil
cdef u64 next_up(u64 founded) noexcept nogil
cdef u64 risen(u64 founded, u64 hand) noexcept nogil
cdef u64 lower_in_suit(i64 card) noexcept nogil
cdef u64 unneeded(u64 gone, u64 buildable) noexcept nogil
cdef u64 safe_cards(u64 founded, u64 buildable) noexcept nogil
cdef u64 wider_safe_cards(u64 founded, u64 buildable) noexcept nogil
cdef u64 higher_in_suit(u64 cards) noexcept nogil
cdef u64 knot(u64 tableau, u64 bottoms, u64 crossed, u64 unnamed) noexcept nogil
cdef u64 covered(u64 built, u64 crossed) noexcept nogil
cdef u64 linked(u64 crossed, u64 card, u64 under) noexcept nogil
cdef u64 renamed(u64 cards, u64 pairs) noexcept nogil
cdef u64 pile_starts(u64 tableau, u64 buildable) noexcept nogil
cdef u64 places_in_reach(i64 size, i64 waste, i64 draw, bint redeals) noexcept nogil
cdef bint in_reach(i64 index, i64 size, i64 waste, i64 draw, bint redeals) noexcept nogil

cdef class PairsGame(Game):
    cdef readonly i64 draw
    cdef readonly bint redeals, autofill, tableau_to_space, moves_tops, moves_runs
    cdef readonly bint plays_safe, forgets_layout, stops_at_empty_reserve
    cdef readonly bint widens_safe, finds_knots
    cdef readonly frozenset reductions
    cdef u64 safe_for[SAFE_ANSWERS]
    cdef u64 safe[SAFE_ANSWERS]
    cdef i64 in_turn[MOST_TALON]
    cdef u64 turn_of[CARDS]
    cdef readonly u64 buildable, dealt, free
    cdef u64 reserve_top[MOST_RESERVE + 1]
    cdef u64 dealt_before[CARDS]
    cdef u64 height_unit[CARDS]
    cdef u64 chains[MOST_CHAINS]
    cdef i64 result_count
    cdef public i64 least_reserve
    cdef readonly Digger digger
    cdef u64 tableau, founded, bottoms, details, turns, idle_wastes, due

    cdef i64 expand(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef void relax(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef void _add_stripped(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    @cython.final
    cdef inline u64 _safe_cards(self, u64 founded) noexcept nogil
    cdef bint may_refute(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef i64 worth(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    cdef void _generate(self) noexcept nogil
    cdef void _send_up(self, u64 run, i64 card) noexcept nogil
    @cython.final
    cdef inline void _send_all_up(self, u64 playable) noexcept nogil
    @cython.final
    cdef void add_result(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    @cython.final
    cdef inline u64 _top_of_reserve(self, u64 details) noexcept nogil
    @cython.final
    cdef inline u64 _dealable(self, u64 wanted) noexcept nogil
    @cython.final
    cdef inline u64 _rising_in_turn(self, u64 dealable) noexcept nogil
    @cython.final
    cdef inline u64 _after_taking(self, i64 card, i64 target) noexcept nogil
    @cython.final
    cdef inline u64 _after_sending_up(self, u64 run, i64 card) noexcept nogil
    @cython.final
    cdef inline u64 _by_either_name(self, u64 placed) noexcept nogil
    @cython.final
    cdef inline u64 _in_hand(self, u64 tableau, u64 founded) noexcept nogil

cdef class LayoutGame(PairsGame):
    cdef u64 tops

    @cython.locals(has_space=bint)
    cdef void _generate(self) noexcept nogil
    cdef void _add_stripped(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    @cython.final
    cdef inline void _build(self, u64 cards) noexcept nogil
    @cython.final
    cdef inline void _into_space(self, u64 cards) noexcept nogil
    cdef void _send_up(self, u64 run, i64 card) noexcept nogil
    @cython.final
    cdef inline void _send_up_renamed(self, u64 run, i64 card, u64 pairs) noexcept nogil
    @cython.final
    cdef inline bint _lies_under(self, i64 card, i64 top) noexcept nogil

cdef class TwinGame(PairsGame):
    cdef u64 room, linkable, wanted_parents
    cdef bint has_space

    cdef void _generate(self) noexcept nogil
    cdef void _add_stripped(self, u64 tableau, u64 founded, u64 bottoms, u64 details) noexcept nogil
    @cython.final
    cdef inline void _place(self, u64 cards) noexcept nogil
    cdef void _send_up(self, u64 run, i64 card) noexcept nogil
    @cython.final
    cdef inline u64 _linkable(self, u64 at_hand) noexcept nogil
    @cython.final
    cdef inline i64 _ways(self, u64 pair, u64 hand) noexcept nogil
    @cython.final
    cdef inline u64 _chain(self, u64 pair, u64 hand) noexcept nogil
