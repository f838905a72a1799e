"""What makes a pack or a layout possible."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise

from cardproof.canfield.moves import PILES
from cardproof.canfield.reasons import foundation_card, what_it_takes
from cardproof.canfield.rules import Rules
from cardproof.canfield.transition import PACK_SIZE, RESERVE_SIZE, STOCK_SIZE, Layout, stacks
from cardproof.cards import PACK, Card, Suit
from cardproof.errors import InvalidInputError

_MOST_CARDS_NAMED = 6


def check_whole_pack(cards: Iterable[Card]) -> None:
    """Refuse anything but each of the 52 cards once."""
    counts = Counter(cards)
    total = counts.total()
    if total == len(counts) == PACK_SIZE:
        return
    faults = []
    if total != PACK_SIZE:
        faults.append(f"{total} card{'' if total == 1 else 's'} where {PACK_SIZE} are needed")
    if repeated := [card for card in PACK if counts[card] > 1]:
        faults.append(f"{_listed(repeated)} repeated")
    if 0 < len(missing := [card for card in PACK if not counts[card]]) <= _MOST_CARDS_NAMED:
        faults.append(f"{_listed(missing)} missing")
    raise InvalidInputError("; ".join(faults))


def check_layout(rules: Rules, layout: Layout) -> None:
    """Refuse a layout that breaks the invariant which the deal sets up and every move keeps."""
    base, foundations, tableau, reserve, stock, waste = layout
    if len(tableau) != PILES:
        raise InvalidInputError(f"{len(tableau)} tableau piles where {PILES} are needed")
    if len(foundations) != len(Suit):
        raise InvalidInputError(f"{len(foundations)} foundations where {len(Suit)} are needed")
    check_whole_pack(chain(*foundations, *tableau, reserve, stock, waste))
    for suit, foundation in zip(Suit, foundations, strict=True):
        for height, card in enumerate(foundation):
            if card.suit != suit:
                raise InvalidInputError(f"{card} is on the {suit.name.lower()} foundation")
            if card != (wanted := foundation_card(base, suit, height)):
                raise InvalidInputError(f"{card} is on a foundation without {wanted} under it")
    for number, pile in enumerate(tableau, start=1):
        for under, card in pairwise(pile):
            if not stacks(rules, base, card, under):
                reason = what_it_takes(rules, base, under)
                raise InvalidInputError(f"{card} cannot lie on {under} in pile {number}: {reason}")
        if not pile and reserve and rules.autofill:
            raise InvalidInputError(f"pile {number} is empty, but these rules fill it at once")
    if len(reserve) > RESERVE_SIZE:
        raise InvalidInputError(f"the reserve has {len(reserve)} cards; the most is {RESERVE_SIZE}")
    if (talon := len(stock) + len(waste)) > STOCK_SIZE:
        raise InvalidInputError(f"stock and waste have {talon} cards; the most is {STOCK_SIZE}")


def _listed(cards: list[Card]) -> str:
    named = ", ".join(map(str, cards[:_MOST_CARDS_NAMED]))
    more = len(cards) - _MOST_CARDS_NAMED
    return f"{named}{f' and {more} more' if more > 0 else ''} {'is' if len(cards) == 1 else 'are'}"
