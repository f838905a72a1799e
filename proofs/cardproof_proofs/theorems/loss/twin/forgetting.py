"""Forgetting the bottoms loses no move."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import at_most_four, built_cards_fit, has_way
from cardproof_proofs.loss.sets import ALL, meets, within
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.counting import fewer_in_each_pair
from cardproof_spec.logic import And, Implies, Or


def room_over(tableau: Word, bottoms: Word) -> Word:
    """The pairs that have more cards than there are built cards to lie on them."""
    return code.pairs_of(code.tally(tableau) & ~code.parents(code.tally(tableau & ~bottoms)))


@lemma
def way_without_bottoms(tableau: Word, wanted: Word) -> Fact:
    """Without bottoms, there is a way just if a wanted pair has room or the tableau needs fewer
    than four piles.
    """
    way = Or(meets(wanted, code.room(tableau, EMPTY)), size(code.pile_starts(tableau)) < 4)
    by = [has_way.equation(tableau, EMPTY, wanted), code.has_space.equation(tableau, EMPTY)]
    return prove(has_way(tableau, EMPTY, wanted) == way, by)


@derived
def counting_allows_what_bottoms_do(tableau: Word, bottoms: Word, wanted: Word) -> Fact:
    """Counting needs no more piles than there are bottoms, and finds a way where they leave one."""
    fits = And(within(tableau, ALL), built_cards_fit(tableau, bottoms))
    starts, room = code.pile_starts(tableau), code.room(tableau, EMPTY)
    # A pair that has room only while the bottoms are kept lies over a pile that could be joined.
    joined = code.children(room_over(tableau, bottoms) & ~room)
    sets = starts, joined, EMPTY, bottoms, EMPTY
    has_room = meets(wanted, room_over(tableau, bottoms))
    return prove(
        Implies(
            And(fits, at_most_four(bottoms)),
            And(
                at_most_four(starts),
                Implies(size(bottoms) < 4, size(starts) < 4),
                Implies(Or(has_room, size(bottoms) < 4), has_way(tableau, EMPTY, wanted)),
            ),
        ),
        [
            unfold(Implies(fits, fewer_in_each_pair(*sets))),
            unfold(Implies(has_room, Or(meets(wanted, room), joined != 0))),
            counting.fewer_in_each_pair_is_fewer_in_all(*sets),
            counting.something_has_a_size(joined),
            counting.nothing_has_no_size(),
            *map(at_most_four.equation, (bottoms, starts)),
            way_without_bottoms(tableau, wanted),
        ],
    )
