"""The best way to play a hand, and the simple ways to compare it with."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Final

from cardproof.burt.odds import SITUATIONS, VALUES, GivenCards, Situation, Strategy, choices
from cardproof.burt.transition import Cards

BY_TOTAL: Final = ("optimal_total_upcard", "play_to_lose_total_upcard")
"""The named strategies that are reported with their tables."""


@dataclass(frozen=True, slots=True)
class _Chart:
    draws: frozenset[Situation] = field(repr=False)

    def __call__(self, situation: Situation) -> bool:
        return situation in self.draws


def best_strategy(
    cards: GivenCards | None = None, *, by_composition: bool = False, to_lose: bool = False
) -> Strategy:
    """The strategy with the highest expected value for one hand from `cards`, or a full pack.

    It looks at the player's total and the visible card; `by_composition`, at both of the player's
    cards. `to_lose` seeks the lowest value, as suits a negative bet. On a tie it stands.
    """

    def seen(situation: Situation) -> tuple[int, ...]:
        return situation if by_composition else (situation.total, situation.upcard)

    gains: Counter[tuple[int, ...]] = Counter()
    for situation, choice in choices(cards).items():
        gains[seen(situation)] += -choice.gain_by_drawing if to_lose else choice.gain_by_drawing
    return _Chart(frozenset(situation for situation in SITUATIONS if gains[seen(situation)] > 0))


def named_strategies(cards: Cards | None = None) -> dict[str, Strategy]:
    """The strategies that `cardproof odds` reports."""
    return {
        "always_stand": _draw_up_to(-1),
        "baccarat_draw_0_to_5": _draw_up_to(5),
        **{f"draw_at_most_{most}": _draw_up_to(most) for most in VALUES},
        "optimal_total_upcard": best_strategy(cards),
        "optimal_composition": best_strategy(cards, by_composition=True),
        "play_to_lose_total_upcard": best_strategy(cards, to_lose=True),
        "play_to_lose_composition": best_strategy(cards, by_composition=True, to_lose=True),
    }


def chart_rows(strategy: Strategy) -> list[str]:
    """A strategy that goes by totals: a row a total, a column a visible value; Draw or Stand."""
    return [
        "".join("D" if strategy(Situation(0, total, upcard)) else "S" for upcard in VALUES)
        for total in VALUES
    ]


def _draw_up_to(most: int) -> Strategy:
    return lambda situation: situation.total <= most
