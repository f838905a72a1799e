"""The points on which variants differ, and building in the tableau."""

from dataclasses import dataclass
from typing import Final

from cardproof_spec.canfield.cards import is_rank, is_red_suit, rank, rank_above, suit
from cardproof_spec.canfield.table import TABLEAU
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Not, Or

ALTERNATE, SAME_SUIT, ANY_SUIT = range(3)
DEALT: Final = 0
"""No fixed base: the deal's one foundation card gives the rank."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    draw: Int
    limits_passes: Bool
    passes: Int
    """The limit. It is 1, and means nothing, where there is none."""
    top_card_moves: Bool
    """A pile's top card may move to another pile. A whole pile always may."""
    any_run_moves: Bool
    autofill: Bool
    tableau_to_space: Bool
    build_on_base: Bool
    build: Int
    piles: Int
    reserve_size: Int
    fixed_base: Int
    """The rank whose four cards start the foundations, or `DEALT`."""
    open_reserve: Bool
    """It changes what a player sees, and no move."""
    take_back: Bool

    @property
    def single_pass(self) -> Bool:
        return And(self.limits_passes, self.passes == 1)


def is_supported(rules: Rules) -> Bool:
    return And(
        Between(1, rules.draw, 3),
        Implies(rules.any_run_moves, rules.top_card_moves),
        Between(1, rules.passes, 9),
        Or(rules.limits_passes, rules.passes == 1),
        Between(ALTERNATE, rules.build, ANY_SUIT),
        Between(3, rules.piles, len(TABLEAU)),
        Between(4, rules.reserve_size, 15),
        Or(rules.fixed_base == DEALT, is_rank(rules.fixed_base)),
    )


def has_pile(rules: Rules, zone: Int) -> Bool:
    """Said of a tableau zone. With three piles, the last zone is not used."""
    return Or(rules.piles == len(TABLEAU), zone != TABLEAU[-1])


def may_redeal(rules: Rules, redeals: Int) -> Bool:
    """After this many redeals, a pass through the stock is still to come."""
    return Or(Not(rules.limits_passes), redeals + 1 < rules.passes)


def suits_fit(rules: Rules, upper: Int, lower: Int) -> Bool:
    return Or(
        And(rules.build == ALTERNATE, is_red_suit(upper) != is_red_suit(lower)),
        And(rules.build == SAME_SUIT, upper == lower),
        rules.build == ANY_SUIT,
    )


def stacks(rules: Rules, base: Int, card: Int, under: Int) -> Bool:
    """The tableau builds down in the suits that the rules allow, king on ace."""
    return And(
        suits_fit(rules, suit(card), suit(under)),
        rank(under) == rank_above(rank(card)),
        Implies(rank(under) == base, rules.build_on_base),
    )
