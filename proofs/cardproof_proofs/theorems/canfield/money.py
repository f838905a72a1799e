"""Winning, and the money."""

from cardproof_proofs.canfield.any_pack import for_any_pack
from cardproof_proofs.canfield.any_table import under_any_rules
from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import ANY_CARD, OPENING, TABLE
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.money import foundation_cards, is_won, net
from cardproof_spec.canfield.rules import DEALT
from cardproof_spec.canfield.table import is_foundation
from cardproof_spec.logic import And, Between, If, Iff, Implies, Or


@theorem
def a_win_is_52_foundation_cards() -> Claim:
    """A game is won exactly when the foundations hold 52 cards, and then no card is elsewhere."""
    zone, _ = TABLE.place(ANY_CARD)
    return under_any_rules(
        then={
            "the count": Iff(is_won(TABLE), foundation_cards(TABLE) == 52),
            "every card": Implies(And(is_won(TABLE), is_card(ANY_CARD)), is_foundation(zone)),
        }
    )


@theorem
def the_net_is_5n_less_50_or_450() -> Claim:
    """With n foundation cards the net is 5n - 50, from -45 to 205, or 450 for a win."""
    cards = foundation_cards(TABLE)
    return under_any_rules(
        then={
            "the formula": net(TABLE) == If(cards == 52, 450, 5 * cards - 50),
            "the range": Or(Between(-45, net(TABLE), 205), is_won(TABLE)),
        }
    )


@theorem
def a_game_opens_at_minus_45() -> Claim:
    """Every deal with a dealt base starts with one foundation card and a net of -45."""
    opens = And(foundation_cards(OPENING) == 1, net(OPENING) == -45)
    return for_any_pack(opens, given=[ANY_RULES.fixed_base == DEALT])


@theorem
def a_fixed_base_opens_at_minus_30() -> Claim:
    """Every deal with a fixed base has that base, four foundation cards and a net of -30."""
    base = ANY_RULES.fixed_base
    opens = And(OPENING.base == base, foundation_cards(OPENING) == 4, net(OPENING) == -30)
    return for_any_pack(opens, given=[base != DEALT])
