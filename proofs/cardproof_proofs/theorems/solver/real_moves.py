"""The spec's tables and moves, seen as what each card lies on, with no order among the piles."""

from collections.abc import Iterator
from typing import Final

from cardproof_proofs.canfield.any_table import at_any_table
from cardproof_proofs.canfield.unknowns import ANY_CARD, RULES, TABLE
from cardproof_proofs.claims import Claim, theorem
from cardproof_spec.canfield.cards import is_card, suit
from cardproof_spec.canfield.moves import CardMove, ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.rules import stacks
from cardproof_spec.canfield.table import RESERVE, TALON, Table, foundation_of, is_tableau
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not, Or

_BOTTOM: Final = -1


@theorem
def a_table_is_a_layout(card: Int, other: Int) -> Claim:
    """A built card lies alone on a tableau card that it fits, and a pile has one bottom."""
    under, zone = _support(TABLE, card), TABLE.place(card)[0]
    return at_any_table(
        given=[is_card(card), is_card(other), card != other, is_tableau(zone)],
        then={
            "it fits": Or(
                under == _BOTTOM,
                And(
                    is_card(under),
                    TABLE.place(under)[0] == zone,
                    stacks(RULES, TABLE.base, card, under),
                ),
            ),
            "alone": Implies(
                _support(TABLE, other) == under,
                And(under == _BOTTOM, TABLE.place(other)[0] != zone),
            ),
        },
    )


@theorem
def a_move_needs_a_top_or_a_space(card: Int, target: Int) -> Iterator[Claim]:
    """A card goes up only if uncovered, and to the tableau only on a top or into a space."""
    up, across, top = ToFoundation(card), ToTableau(card, target), TABLE.top(target)

    def is_uncovered(some: Int) -> Bool:
        return Implies(is_card(ANY_CARD), _support(TABLE, ANY_CARD) != some)

    yield at_any_table(
        case="up", given=[is_legal(RULES, TABLE, up)], then=is_uncovered(card), moves=[up]
    )
    yield at_any_table(
        case="on a pile",
        given=[is_legal(RULES, TABLE, across), TABLE.length(target) > 0],
        then=And(
            TABLE.place(top)[0] == target, stacks(RULES, TABLE.base, card, top), is_uncovered(top)
        ),
        moves=[across],
    )
    yield at_any_table(
        case="into a space",
        given=[is_legal(RULES, TABLE, across), TABLE.length(target) == 0],
        then={
            "no bottom is there": Implies(is_card(ANY_CARD), TABLE.place(ANY_CARD)[0] != target),
            "the bottoms are not kept": Not(And(RULES.autofill, TABLE.length(RESERVE) > 0)),
        },
        moves=[across],
    )


@theorem
def a_move_changes_what_one_card_lies_on(card: Int, target: Int) -> Iterator[Claim]:
    """Every other card keeps its support, but the reserve's top fills in for a bottom that goes."""
    landings: list[tuple[CardMove, Int]] = [
        (ToFoundation(card), _in_zone(foundation_of(suit(card)))),
        (ToTableau(card, target), If(TABLE.length(target) == 0, _BOTTOM, TABLE.top(target))),
    ]
    fills = And(
        RULES.autofill,
        _support(TABLE, card) == _BOTTOM,
        TABLE.length(RESERVE) > 0,
        TABLE.top(RESERVE) == ANY_CARD,
    )
    for move, landing in landings:
        expected = If(card == ANY_CARD, landing, If(fills, _BOTTOM, _support(TABLE, ANY_CARD)))
        yield at_any_table(
            case=type(move).__name__,
            given=[is_legal(RULES, TABLE, move)],
            then=Implies(
                is_card(ANY_CARD), _support(move.after(RULES, TABLE), ANY_CARD) == expected
            ),
            moves=[move],
        )


@theorem
def a_talon_move_sets_the_waste_afresh(card: Int, target: Int) -> Iterator[Claim]:
    """Playing the talon's card `i` leaves a waste of `i`. Any other card move keeps the waste."""
    zone, slot = TABLE.place(card)
    its_zone, its_slot = TABLE.place(ANY_CARD)
    for move in ToFoundation(card), ToTableau(card, target):
        after = move.after(RULES, TABLE)
        slid = If(And(zone == TALON, its_slot > slot), 1, 0)
        yield at_any_table(
            case=type(move).__name__,
            given=[is_legal(RULES, TABLE, move)],
            then={
                "the waste": after.waste == If(zone == TALON, slot, TABLE.waste),
                "the talon keeps its order": Implies(
                    And(is_card(ANY_CARD), card != ANY_CARD, its_zone == TALON),
                    after.place(ANY_CARD)[1] == its_slot - slid,
                ),
            },
            moves=[move],
        )


def _support(table: Table, card: Int) -> Int:
    """The card underneath, `_BOTTOM`, or outside the tableau a lower number for each zone."""
    zone, slot = table.place(card)
    return If(is_tableau(zone), If(slot == 0, _BOTTOM, table.at(zone, slot - 1)), _in_zone(zone))


def _in_zone(zone: Int) -> Int:
    return _BOTTOM - 1 - zone
