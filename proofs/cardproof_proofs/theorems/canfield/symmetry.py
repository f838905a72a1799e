"""A solver may treat the tableau piles as interchangeable."""

from collections.abc import Iterator
from dataclasses import replace

from cardproof_proofs.canfield.any_table import same_table, under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import ANY_CARD, ANY_SLOT, ANY_ZONE, MOVES, TABLE
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.canfield import invariant
from cardproof_spec.canfield.money import net
from cardproof_spec.canfield.moves import ToTableau, is_legal, is_well_formed
from cardproof_spec.canfield.rules import has_pile
from cardproof_spec.canfield.shortcuts import exchanged, with_piles_exchanged
from cardproof_spec.canfield.table import is_tableau
from cardproof_spec.logic import And, Iff, Implies, Int


@theorem
def tableau_piles_are_interchangeable(one: Int, other: Int) -> Iterator[Claim]:
    """Exchanging two piles keeps a table valid and its net, and changes moves only in name."""
    mirror, are_piles = (
        with_piles_exchanged(TABLE, one, other),
        [And(is_tableau(zone), has_pile(ANY_RULES, zone)) for zone in (one, other)],
    )
    yield under_any_rules(
        given=are_piles,
        then={
            "sizes": invariant.sizes_are_valid(ANY_RULES, mirror),
            "cards": invariant.card_is_somewhere(mirror, ANY_CARD),
            "slots": invariant.slot_is_valid(ANY_RULES, mirror, ANY_ZONE, ANY_SLOT),
            "net": net(mirror) == net(TABLE),
        },
    )
    for kind, move in MOVES.items():
        image = move
        if isinstance(move, ToTableau):
            image = replace(move, target=exchanged(move.target, one, other))
        legal, after = is_legal(ANY_RULES, TABLE, move), move.after(ANY_RULES, TABLE)
        results_match = same_table(
            image.after(ANY_RULES, mirror), with_piles_exchanged(after, one, other)
        )
        yield under_any_rules(
            case=kind,
            given=[*are_piles, is_well_formed(move)],
            then={
                "legal alike": Iff(legal, is_legal(ANY_RULES, mirror, image)),
                "same result": Implies(legal, results_match),
            },
            moves=[move],
        )
