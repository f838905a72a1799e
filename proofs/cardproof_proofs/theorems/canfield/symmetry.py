"""A solver may treat the four tableau piles as interchangeable."""

from collections.abc import Iterator
from dataclasses import replace

from cardproof_proofs.canfield.any_table import at_any_table, same_table
from cardproof_proofs.canfield.unknowns import ANY_CARD, ANY_SLOT, ANY_ZONE, MOVES, RULES, TABLE
from cardproof_proofs.claims import Claim, theorem
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.money import net
from cardproof_spec.canfield.moves import ToTableau, is_legal, is_well_formed
from cardproof_spec.canfield.shortcuts import exchanged, with_piles_exchanged
from cardproof_spec.canfield.table import is_tableau
from cardproof_spec.logic import Iff, Implies, Int


@theorem
def tableau_piles_are_interchangeable(one: Int, other: Int) -> Iterator[Claim]:
    """Exchanging two piles keeps a table valid and its net, and changes moves only in name."""
    mirror, are_piles = (
        with_piles_exchanged(TABLE, one, other),
        [is_tableau(one), is_tableau(other)],
    )
    yield at_any_table(
        given=are_piles,
        then={
            "sizes": invariant.sizes_are_valid(RULES, mirror),
            "cards": invariant.card_is_somewhere(mirror, ANY_CARD),
            "slots": invariant.slot_is_valid(RULES, mirror, ANY_ZONE, ANY_SLOT),
            "net": net(mirror) == net(TABLE),
        },
    )
    for kind, move in MOVES.items():
        image = move
        if isinstance(move, ToTableau):
            image = replace(move, target=exchanged(move.target, one, other))
        legal, after = is_legal(RULES, TABLE, move), move.after(RULES, TABLE)
        results_match = same_table(
            image.after(RULES, mirror), with_piles_exchanged(after, one, other)
        )
        yield at_any_table(
            case=kind,
            given=[*are_piles, is_well_formed(move)],
            then={
                "legal alike": Iff(legal, is_legal(RULES, mirror, image)),
                "same result": Implies(legal, results_match),
            },
            moves=[move],
        )
