"""A solver need not search deals: a formula gives the cards that dealing alone can reach."""

from collections.abc import Iterator
from dataclasses import replace

from cardproof_proofs.canfield.any_table import same_table, under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import TABLE
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.canfield.moves import Deal, Redeal, ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.rules import may_redeal
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.canfield.table import TALON, Table
from cardproof_spec.logic import And, Bool, If, Int, Or

_TURNS: dict[str, Deal | Redeal] = {"deal": Deal(), "redeal": Redeal()}


@theorem
def dealing_stays_in_the_closure(start: Int, redeals: Int) -> Iterator[Claim]:
    """However the stock is dealt, no card changes slot, and the waste's top is in the closure."""
    begun = replace(TABLE, waste=start, redeals=redeals)
    yield under_any_rules(case="at first", then=_is_in_closure(TABLE, TABLE))
    for kind, move in _TURNS.items():
        after = move.after(ANY_RULES, TABLE)
        yield under_any_rules(
            case=kind,
            given=[
                start >= 0,
                begun.stock >= 0,
                _is_in_closure(begun, TABLE),
                is_legal(ANY_RULES, TABLE, move),
            ],
            then=And(
                _is_in_closure(begun, after),
                same_table(after, replace(TABLE, waste=after.waste, redeals=after.redeals)),
            ),
            moves=[move],
        )


@theorem
def dealing_reaches_all_of_the_closure(slot: Int) -> Claim:
    """Dealing alone brings each card of the closure to the top of the waste.

    While the card is not on top, a deal or a redeal is legal that keeps it in the closure and
    lowers a count that is never negative.
    """
    talon = TABLE.length(TALON)

    def distance(table: Table) -> Int:
        this_pass = dealing_reaches(
            replace(ANY_RULES, limits_passes=True, passes=1), talon, table.waste, slot
        )
        return table.stock + If(this_pass, 0, talon + 1)

    def comes_closer(move: Deal | Redeal) -> Bool:
        after = move.after(ANY_RULES, TABLE)
        return And(
            is_legal(ANY_RULES, TABLE, move),
            dealing_reaches(ANY_RULES, talon, after.waste, slot, after.redeals),
            distance(after) >= 0,
            distance(after) < distance(TABLE),
        )

    return under_any_rules(
        given=[
            TABLE.is_filled(TALON, slot),
            dealing_reaches(ANY_RULES, talon, TABLE.waste, slot, TABLE.redeals),
        ],
        then=Or(slot == TABLE.waste - 1, *map(comes_closer, _TURNS.values())),
    )


@theorem
def dealing_can_wait_for_a_waste_move(card: Int, target: Int) -> Iterator[Claim]:
    """A deal or redeal, and then a move that is not from the waste, can be made in either order."""
    zone, _ = TABLE.place(card)
    for kind, turn in _TURNS.items():
        turned = turn.after(ANY_RULES, TABLE)
        for move in (ToFoundation(card), ToTableau(card, target)):
            moved = move.after(ANY_RULES, TABLE)
            yield under_any_rules(
                case=f"{kind}, {type(move).__name__}",
                given=[
                    is_legal(ANY_RULES, TABLE, turn),
                    is_legal(ANY_RULES, turned, move),
                    zone != TALON,
                ],
                then=And(
                    is_legal(ANY_RULES, TABLE, move),
                    is_legal(ANY_RULES, moved, turn),
                    same_table(move.after(ANY_RULES, turned), turn.after(ANY_RULES, moved)),
                ),
                moves=[turn, move],
            )


def _is_in_closure(begun: Table, now: Table) -> Bool:
    """An empty waste has no top. It arises only at the start or from a redeal."""
    talon, top = begun.length(TALON), now.waste - 1
    is_reached = Or(
        And(now.waste > 0, dealing_reaches(ANY_RULES, talon, begun.waste, top, begun.redeals)),
        And(now.waste == 0, Or(begun.waste == 0, may_redeal(ANY_RULES, begun.redeals))),
    )
    return And(is_reached, now.redeals >= begun.redeals)
