"""A state of the engine in the terms of docs/relaxations.md."""

from array import array
from collections.abc import Iterable
from itertools import chain, pairwise

from cardproof.canfield.state import State
from cardproof.cards import Card
from cardproof.certificate.claims import Loss
from cardproof.certificate.reductions import Reduction
from cardproof.checker.position import card_at


def numbered(state: State, cards: Iterable[Card]) -> list[int]:
    return [card_at(card.suit, (card.rank - state.base) % 13) for card in cards]


def set_of(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def start_record(loss: Loss) -> memoryview:
    """The position that a loss is about, before any safe move."""
    state = loss.state
    piles = [numbered(state, pile) for pile in state.tableau if pile]
    bottoms = [pile[0] for pile in piles]
    crossed = [
        card % 26 for pile in piles for under, card in pairwise(pile) if (under < 26) != (card < 26)
    ]
    if Reduction.TWINS in loss.reductions:
        crossed = []
        if not (state.rules.autofill and state.reserve):
            bottoms = []
    waste = len(state.waste[: loss.dealt])
    founded = numbered(state, chain(*state.foundations))
    words = set_of(chain(*piles)), set_of(founded), set_of(bottoms), set_of(crossed) | waste << 32
    return memoryview(array("Q", words))
