"""The points on which variants differ, and building in the tableau."""

from dataclasses import dataclass

from cardproof_spec.canfield.cards import is_red, rank, rank_above
from cardproof_spec.logic import And, Bool, Implies, Int, Or


@dataclass(frozen=True, kw_only=True)
class Rules:
    draw: Int
    single_pass: Bool
    top_card_moves: Bool
    """A pile's top card may move to another pile. A whole pile always may."""
    any_run_moves: Bool
    autofill: Bool
    tableau_to_space: Bool
    build_on_base: Bool


def is_supported(rules: Rules) -> Bool:
    return And(
        Or(rules.draw == 1, rules.draw == 3), Implies(rules.any_run_moves, rules.top_card_moves)
    )


def stacks(rules: Rules, base: Int, card: Int, under: Int) -> Bool:
    """The tableau builds down in alternating colours, king on ace."""
    return And(
        is_red(card) != is_red(under),
        rank(under) == rank_above(rank(card)),
        Implies(rank(under) == base, rules.build_on_base),
    )
