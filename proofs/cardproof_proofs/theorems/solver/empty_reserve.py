"""A game that stops at an empty reserve can rule out a win, but not a better payout."""

from cardproof_proofs.canfield.any_table import at_any_table
from cardproof_proofs.canfield.unknowns import TABLE
from cardproof_proofs.claims import Claim, false_claim, theorem
from cardproof_spec.canfield.money import foundation_cards, is_won
from cardproof_spec.canfield.table import RESERVE


@theorem
def a_win_has_an_empty_reserve() -> Claim:
    """A won table has no card in its reserve."""
    return at_any_table(given=[is_won(TABLE)], then=TABLE.length(RESERVE) == 0)


@false_claim
def a_high_payout_has_an_empty_reserve() -> Claim:
    """A table with 48 foundation cards or more has no card in its reserve."""
    return at_any_table(given=[foundation_cards(TABLE) >= 48], then=TABLE.length(RESERVE) == 0)
