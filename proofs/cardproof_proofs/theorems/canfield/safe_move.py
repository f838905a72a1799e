"""When a solver may play a card to its foundation and try nothing else, and when it may not.

The claims about two moves are for rules without `take_back`.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from cardproof.canfield import PRESETS
from cardproof_proofs.canfield.any_table import same_table, under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import MOVES, TABLE, rules_are
from cardproof_proofs.logic.claims import Claim, false_claim, theorem
from cardproof_spec.canfield.cards import height, rank
from cardproof_spec.canfield.invariant import slot_is_valid
from cardproof_spec.canfield.moves import ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.shortcuts import (
    dealing_reaches,
    goes_up_from_reserve_or_tableau,
    is_safe,
    nothing_needs,
    with_piles_exchanged,
)
from cardproof_spec.canfield.table import TALON, Table, is_tableau
from cardproof_spec.logic import And, Bool, If, Int, Not, Or

SafetyRule = Callable[[Rules, Table, Int], Bool]

_KEPT_UP = Not(ANY_RULES.take_back)
_ANTIC = rules_are(PRESETS["antic"], ANY_RULES)


@theorem
def relocating_a_safe_card_gains_nothing(card: Int, target: Int) -> Claim:
    """A safe card that moves to a tableau pile is still safe, and going up ends the same way."""
    up, aside = ToFoundation(card), ToTableau(card, target)
    moved = aside.after(ANY_RULES, TABLE)
    return under_any_rules(
        given=[is_safe(ANY_RULES, TABLE, card), is_legal(ANY_RULES, TABLE, aside)],
        then={
            "it stays safe": is_safe(ANY_RULES, moved, card),
            "the same table": same_table(up.after(ANY_RULES, moved), up.after(ANY_RULES, TABLE)),
        },
        moves=[up, aside],
    )


@theorem
def a_safe_move_commutes_with_dealing(card: Int) -> Iterator[Claim]:
    """A deal or a redeal leaves a safe card safe, and can as well be made after it goes up."""
    return _commutes(is_safe, card, ["deal", "redeal"])


@theorem
def a_safe_move_commutes_with_foundation_moves(card: Int) -> Iterator[Claim]:
    """Another card's move to a foundation leaves a safe card safe, and can as well follow it."""
    return _commutes(is_safe, card, ["to a foundation"])


@theorem
def a_safe_move_commutes_with_tableau_moves(card: Int) -> Iterator[Claim]:
    """Another card's move to the tableau leaves a safe card safe, and can as well follow it."""
    return _commutes(is_safe, card, ["to the tableau"])


@false_claim
def a_base_card_is_safe(card: Int) -> Iterator[Claim]:
    """Under `antic`, no move is lost by putting a base card up at once."""
    return _commutes(_safe_at_height(0), card, ["to the tableau"], [_ANTIC])


@false_claim
def the_second_rank_is_safe(card: Int) -> Iterator[Claim]:
    """Under `antic`, no move is lost by putting a card of the second rank up at once."""
    return _commutes(_safe_at_height(1), card, ["to the tableau"], [_ANTIC])


@false_claim
def the_top_of_the_waste_is_safe(card: Int, wanted: Int) -> Claim:
    """Under `antic`, putting up a waste card that nothing needs puts no card out of reach."""
    up = ToFoundation(card)

    def can_be_dealt(table: Table) -> Bool:
        zone, slot = table.place(wanted)
        return And(
            zone == TALON, dealing_reaches(ANY_RULES, table.length(TALON), table.waste, slot)
        )

    return under_any_rules(
        given=[
            _ANTIC,
            is_legal(ANY_RULES, TABLE, up),
            nothing_needs(ANY_RULES, TABLE, card),
            is_legal(
                ANY_RULES, replace(TABLE, waste=TABLE.place(wanted)[1] + 1), ToFoundation(wanted)
            ),
            can_be_dealt(TABLE),
            wanted != card,
        ],
        then={"dealing still reaches the second move": can_be_dealt(up.after(ANY_RULES, TABLE))},
        moves=[up, ToFoundation(wanted)],
    )


def _commutes(
    looks_safe: SafetyRule, card: Int, kinds: Sequence[str], given: Sequence[Bool] = ()
) -> Iterator[Claim]:
    """Putting the card up and any other legal move of these kinds can be made in either order."""
    up = ToFoundation(card)
    after_up = up.after(ANY_RULES, TABLE)
    for kind in kinds:
        move = MOVES[kind]
        after_move = move.after(ANY_RULES, TABLE)
        up_first, up_second = move.after(ANY_RULES, after_up), up.after(ANY_RULES, after_move)
        facts = [
            *given,
            _KEPT_UP,
            looks_safe(ANY_RULES, TABLE, card),
            is_legal(ANY_RULES, TABLE, move),
        ]
        if isinstance(move, ToFoundation | ToTableau):
            facts.append(move.card != card)
            # Part of the invariant, which no term of the goal would bring in.
            facts.append(slot_is_valid(ANY_RULES, TABLE, *TABLE.home(move.card)))
            # If both moves make a space, the reserve fills the two in the opposite order.
            (one, my_slot), (other, its_slot) = TABLE.place(card), TABLE.place(move.card)
            both = And(
                ANY_RULES.autofill, is_tableau(one), my_slot == 0, is_tableau(other), its_slot == 0
            )
            up_second = with_piles_exchanged(up_second, one, If(both, other, one))
        yield under_any_rules(
            case=kind,
            given=facts,
            then={
                "the other move stays legal": is_legal(ANY_RULES, after_up, move),
                "the card stays safe": looks_safe(ANY_RULES, after_move, card),
                "both orders end alike, but for the order of the piles": same_table(
                    up_first, up_second
                ),
            },
            moves=[up, move],
        )


def _safe_at_height(steps: int) -> SafetyRule:
    return lambda rules, table, card: And(
        goes_up_from_reserve_or_tableau(rules, table, card),
        Or(nothing_needs(rules, table, card), height(rank(card), table.base) == steps),
    )
