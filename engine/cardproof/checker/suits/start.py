"""Works out the start of a loss as numbers and sets. Proved code refuses a mistake here."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, pairwise
from typing import Final

from cardproof.cards import PACK, Card
from cardproof.certificate.claims import Loss
from cardproof.checker.suits.inputs import Start
from cardproof.checker.tabling import first_cards

_NUMBERS: Final = {card: number for number, card in enumerate(PACK)}
_MOST_IN_RESERVE, _MOST_IN_TALON = 15, 44


def start_of(loss: Loss) -> Start:
    state, rules = loss.state, loss.state.rules
    talon = state.waste + state.stock[::-1]
    links = [link for pile in state.tableau for link in pairwise(pile)]
    numbers = (
        _set_of(chain(*state.tableau)),
        _set_of(chain(*state.foundations)),
        _set_of(pile[0] for pile in state.tableau if pile),
        _set_of(card for under, card in links if under.suit % 2),
        _set_of(card for under, card in links if under.suit // 2),
        0b1111 << 4 * (state.base - 1),
        sum(map(bool, state.tableau)),
        state.foundation_cards,
        len(state.reserve),
        len(talon),
        len(state.waste),
        state.redeals,
        loss.at_most,
        rules.draw,
        rules.piles,
        rules.passes or 1,
    )
    flags = (
        rules.passes is not None,
        rules.groups == "any",
        rules.groups != "pile",
        rules.autofill,
        rules.build_on_base,
        rules.tableau_to_space,
        rules.take_back,
        rules.build == "alternate",
        rules.build == "suit",
    )
    arrays = *_pile(state.reserve, _MOST_IN_RESERVE), *_pile(talon, _MOST_IN_TALON)
    return Start(numbers, flags, *arrays)


def _set_of(cards: Iterable[Card]) -> int:
    return sum([1 << _NUMBERS[card] for card in cards])


def _pile(cards: Sequence[Card], most: int) -> Iterator[Sequence[int]]:
    """The card in each slot, and the set of those under it."""
    numbers = [_NUMBERS[card] for card in cards]
    yield numbers + [0] * (most + 1 - len(numbers))
    yield first_cards([1 << number for number in numbers], most)
