"""Every table in every game is valid: the deal starts it so, and each move keeps it so."""

from collections.abc import Iterator

from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import after_any_move
from cardproof_proofs.canfield.unknowns import ANY_CARD, ANY_SLOT, ANY_ZONE, OPENING, RULES
from cardproof_proofs.claims import Claim, theorem
from cardproof_spec.canfield import invariant


@theorem
def the_deal_is_valid() -> Claim:
    """Any order of the 52 cards deals a table that satisfies the whole invariant."""
    return for_any_pack(
        {
            "sizes": invariant.sizes_are_valid(RULES, OPENING),
            "cards": invariant.card_is_somewhere(OPENING, ANY_CARD),
            "slots": invariant.slot_is_valid(RULES, OPENING, ANY_ZONE, ANY_SLOT),
        }
    )


@theorem
def moves_keep_sizes_valid() -> Iterator[Claim]:
    """After any move the piles hold 52 cards, none is overfull, and no space awaits filling."""
    return after_any_move(lambda table: invariant.sizes_are_valid(RULES, table))


@theorem
def moves_keep_each_card_in_one_place() -> Iterator[Claim]:
    """After any move each card is in exactly one place."""
    return after_any_move(
        lambda table: {
            "none is lost": invariant.card_is_somewhere(table, ANY_CARD),
            "none is doubled": invariant.slot_holds_its_own_card(table, ANY_ZONE, ANY_SLOT),
        }
    )


@theorem
def moves_keep_piles_in_runs() -> Iterator[Claim]:
    """After any move each tableau pile descends in alternating colours."""
    return after_any_move(
        lambda table: invariant.slot_continues_a_run(RULES, table, ANY_ZONE, ANY_SLOT)
    )


@theorem
def moves_keep_foundations_unbroken() -> Iterator[Claim]:
    """After any move each foundation is one suit, unbroken from the base."""
    return after_any_move(
        lambda table: invariant.slot_continues_a_foundation(table, ANY_ZONE, ANY_SLOT)
    )
