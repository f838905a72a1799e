"""The twin game allows whatever a real layout allows.

By `real_moves`, a real move needs only a top of some pair, or a space, and changes the sets of
tableau cards and of bottoms just as the twin game's move does.
"""

from cardproof_proofs.claims import Claim, false_claim, theorem
from cardproof_proofs.theorems.solver.models.layouts import PILES, any_layout
from cardproof_proofs.theorems.solver.models.numbering import BUILDABLE, CARDS
from cardproof_proofs.theorems.solver.models.twin_game import room_by_counts, room_with_bottoms
from cardproof_proofs.theorems.solver.models.words import Word, at_least, games
from cardproof_spec.logic import Implies, Not, Or

_REAL = any_layout()
_TOPS = games.pairs_of(_REAL.tops)


@theorem
def with_bottoms_room_is_a_real_top() -> Claim:
    """While the bottoms are kept, a pair has room exactly if one of its cards is uncovered."""
    return Claim(
        given=[_REAL.is_valid], then=room_with_bottoms(_REAL.tableau, _REAL.bottoms) == _TOPS
    )


@theorem
def by_counts_a_real_top_has_room_or_a_space() -> Claim:
    """Without bottoms, a real space is a space, and a real top has room or there is a space."""
    piles = at_least(games.pile_starts(_REAL.tableau, BUILDABLE), PILES + 1)
    has_space = Not(piles[PILES])
    return Claim(
        given=[_REAL.is_valid],
        then={
            "it needs four piles at most": Not(piles[PILES + 1]),
            "a real space": Implies(_REAL.has_space, has_space),
            "a real top": Or(has_space, _TOPS.lies_in(room_by_counts(_REAL.tableau, BUILDABLE))),
        },
    )


@false_claim
def by_counts_a_real_top_has_room() -> Claim:
    """Without bottoms, every uncovered card of four real piles has room."""
    return Claim(
        given=[_REAL.is_valid, Not(_REAL.has_space)],
        then=_TOPS.lies_in(room_by_counts(_REAL.tableau, BUILDABLE)),
    )


@theorem
def a_safe_card_leaves_the_twin_game_no_worse() -> Claim:
    """A safe card is no one's parent, and without it no other pair has less room or more piles."""
    founded, card = Word.unknown("founded", len(CARDS)), Word.unknown("card", len(CARDS))
    tableau, bottoms, pair = _REAL.tableau, _REAL.bottoms, games.pairs_of(card)
    left = tableau & ~card
    return Claim(
        given=[
            card != 0,
            card.has_one_card_at_most(),
            card.lies_in(games.safe_cards(founded, BUILDABLE) & tableau),
            Not(tableau.meets(founded)),
            bottoms.lies_in(tableau),
        ],
        then={
            "no parent": games.children(games.both_twins(pair) & BUILDABLE).lies_in(founded),
            "room with bottoms": room_with_bottoms(tableau, bottoms).lies_in(
                room_with_bottoms(left, bottoms & left) | pair
            ),
            "room by counts": room_by_counts(tableau, BUILDABLE).lies_in(
                room_by_counts(left, BUILDABLE) | pair
            ),
            "piles": games.pile_starts(left, BUILDABLE).lies_in(
                games.pile_starts(tableau, BUILDABLE)
            ),
        },
    )
