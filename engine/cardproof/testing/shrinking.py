"""Simpler positions, in which to look for the same fault.

Hypothesis shrinks the draws that built a position, which here is slow and leaves most of its cards.
"""

from collections.abc import Iterator
from dataclasses import replace

from cardproof.canfield import State
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.transition import Pile
from cardproof.cards import Card, Rank, Suit
from cardproof.errors import InvalidInputError


def simpler(state: State) -> Iterator[State]:
    """With one more card on a foundation, or else under the stock."""
    cards = [
        foundation_card(state.base, suit, len(pile))
        for suit, pile in zip(Suit, state.foundations, strict=True)
        if len(pile) < len(Rank)
    ]
    for card in cards:
        yield from _with_card_moved(state, card, goes_up=True)
    for pile in filter(None, (state.reserve, *state.tableau)):
        for card in dict.fromkeys((pile[0], pile[-1])):
            yield from _with_card_moved(state, card, goes_up=False)


def _with_card_moved(state: State, card: Card, *, goes_up: bool) -> Iterator[State]:
    """Nothing, if that is no valid position."""

    def without(pile: Pile) -> Pile:
        return tuple(other for other in pile if other is not card)

    foundations, stock = list(state.foundations), without(state.stock)
    if goes_up:
        foundations[card.suit] += (card,)
    try:
        yield replace(
            state,
            foundations=tuple(foundations),
            tableau=tuple(map(without, state.tableau)),
            reserve=without(state.reserve),
            stock=stock if goes_up else (card, *stock),
            waste=without(state.waste),
        )
    except InvalidInputError:
        return
