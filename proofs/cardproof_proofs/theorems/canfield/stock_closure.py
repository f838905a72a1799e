"""A solver need not search deals: a formula gives the cards that dealing alone can reach."""

from collections.abc import Iterator
from dataclasses import replace

from cardproof_proofs.canfield.any_table import at_any_table, same_table
from cardproof_proofs.canfield.unknowns import RULES, TABLE
from cardproof_proofs.claims import Claim, theorem
from cardproof_spec.canfield.moves import Deal, Redeal, ToFoundation, ToTableau, is_legal
from cardproof_spec.canfield.shortcuts import dealing_reaches
from cardproof_spec.canfield.table import TALON, Table
from cardproof_spec.logic import And, Bool, If, Implies, Int, Or

_TURNS: dict[str, Deal | Redeal] = {"deal": Deal(), "redeal": Redeal()}


@theorem
def dealing_stays_in_the_closure(start: Int) -> Iterator[Claim]:
    """However the stock is dealt, only the waste's size changes, and its top is in the closure."""
    begun = replace(TABLE, waste=start)
    yield at_any_table(case="at first", then=_is_in_closure(TABLE, TABLE.waste))
    for kind, move in _TURNS.items():
        after = move.after(RULES, TABLE)
        yield at_any_table(
            case=kind,
            given=[
                start >= 0,
                begun.stock >= 0,
                _is_in_closure(begun, TABLE.waste),
                is_legal(RULES, TABLE, move),
            ],
            then=And(
                _is_in_closure(begun, after.waste),
                same_table(after, replace(TABLE, waste=after.waste)),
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
        this_pass = dealing_reaches(replace(RULES, single_pass=True), talon, table.waste, slot)
        return table.stock + If(this_pass, 0, talon + 1)

    def comes_closer(move: Deal | Redeal) -> Bool:
        after = move.after(RULES, TABLE)
        return And(
            is_legal(RULES, TABLE, move),
            dealing_reaches(RULES, talon, after.waste, slot),
            distance(after) >= 0,
            distance(after) < distance(TABLE),
        )

    return at_any_table(
        given=[TABLE.is_filled(TALON, slot), dealing_reaches(RULES, talon, TABLE.waste, slot)],
        then=Or(slot == TABLE.waste - 1, *map(comes_closer, _TURNS.values())),
    )


@theorem
def dealing_can_wait_for_a_waste_move(card: Int, target: Int) -> Iterator[Claim]:
    """A deal or redeal, and then a move that is not from the waste, can be made in either order."""
    zone, _ = TABLE.place(card)
    for kind, turn in _TURNS.items():
        turned = turn.after(RULES, TABLE)
        for move in (ToFoundation(card), ToTableau(card, target)):
            moved = move.after(RULES, TABLE)
            yield at_any_table(
                case=f"{kind}, {type(move).__name__}",
                given=[is_legal(RULES, TABLE, turn), is_legal(RULES, turned, move), zone != TALON],
                then=And(
                    is_legal(RULES, TABLE, move),
                    is_legal(RULES, moved, turn),
                    same_table(move.after(RULES, turned), turn.after(RULES, moved)),
                ),
                moves=[turn, move],
            )


def _is_in_closure(begun: Table, waste: Int) -> Bool:
    """An empty waste has no top. It arises only at the start or from a redeal."""
    return Or(
        And(waste > 0, dealing_reaches(RULES, begun.length(TALON), begun.waste, waste - 1)),
        And(waste == 0, Implies(RULES.single_pass, begun.waste == 0)),
    )
