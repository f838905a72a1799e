"""The player's edge on the next hand, from any part-used pack, and the bet that it calls for."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import perm

from cardproof.burt.kernel.weigher import Weigher
from cardproof.burt.odds import LONGEST_HAND, GivenCards, stock_to_deal
from cardproof.burt.transition import TABLE_LIMIT


@dataclass(frozen=True, slots=True)
class BetAdvice:
    edge: Fraction
    """The expected gain for each dollar bet on the next hand, if it is played at its best."""
    amount: int
    """With an edge, the most that both sides can cover. Without, $1."""


def edge(cards: GivenCards | None = None) -> Fraction:
    """The exact gain for each $1 on one hand from `cards`, or a full pack, with the best choice."""
    return edge_of(stock_to_deal(cards), new_weigher())


def edge_of(stock: Sequence[int], weigher: Weigher) -> Fraction:
    return Fraction(weigher.edge(stock), perm(sum(stock), LONGEST_HAND))


def weigh_bet(unseen: GivenCards, player_bank: int, computer_bank: int) -> BetAdvice:
    ahead = edge(unseen)
    # Under the listing's rules, a balance can be below $1 while the game goes on.
    most = max(min(TABLE_LIMIT, computer_bank), 1) if ahead > 0 else 1
    return BetAdvice(ahead, min(most, player_bank))


def new_weigher() -> Weigher:
    """A weigher of its own, for a caller that may share the process with other threads."""
    return _filled().copy()


@cache
def _filled() -> Weigher:
    weigher = Weigher()
    weigher.fill()
    return weigher
