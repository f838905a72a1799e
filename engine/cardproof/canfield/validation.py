"""What makes a pack or a layout possible."""

from collections import Counter
from collections.abc import Iterable
from itertools import chain, pairwise

from cardproof.canfield.reasons import foundation_card, what_it_takes
from cardproof.canfield.rules import FIELDS, Rules
from cardproof.canfield.transition import PACK_SIZE, Layout, stacks, stock_size
from cardproof.cards import PACK, Card, Rank, Suit
from cardproof.errors import InvalidInputError, quoted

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
    base, foundations, tableau, reserve, stock, waste, redeals = layout
    if len(tableau) != rules.piles:
        raise InvalidInputError(f"{len(tableau)} tableau piles where {rules.piles} are needed")
    if len(foundations) != len(Suit):
        raise InvalidInputError(f"{len(foundations)} foundations where {len(Suit)} are needed")
    check_whole_pack(chain(*foundations, *tableau, reserve, stock, waste))
    for suit, foundation in zip(Suit, foundations, strict=True):
        if rules.fixed_base is not None and (base != rules.fixed_base or not foundation):
            fault = f"the base rank is {Rank(base).name.lower()}"
            if base == rules.fixed_base:
                fault = f"the {suit.name.lower()} foundation is empty"
            rule = FIELDS["fixed_base"].words[rules.fixed_base]
            raise InvalidInputError(f"{fault}, but under these rules {rule}")
        for height, card in enumerate(foundation):
            if card.suit != suit:
                raise InvalidInputError(f"{card} is on the {suit.name.lower()} foundation")
            if card != (wanted := foundation_card(base, suit, height)):
                raise InvalidInputError(f"{card} is on a foundation without {wanted} under it")
    for number, pile in enumerate(tableau, start=1):
        check_pile(rules, base, number, pile)
        if not pile and reserve and rules.autofill:
            raise InvalidInputError(f"pile {number} is empty, but these rules fill it at once")
    if len(reserve) > (most := rules.reserve_size):
        raise InvalidInputError(f"the reserve has {len(reserve)} cards; the most is {most}")
    if (talon := len(stock) + len(waste)) > (most := stock_size(rules)):
        raise InvalidInputError(f"stock and waste have {talon} cards; the most is {most}")
    if rules.passes is not None and redeals >= rules.passes:
        made = f"{quoted(redeals)} redeal{' has' if redeals == 1 else 's have'} been made"
        passes = FIELDS["passes"].words[rules.passes]
        raise InvalidInputError(f"{made}, but these rules allow {passes} through the stock")


def check_pile(rules: Rules, base: int, number: int, pile: Iterable[Card]) -> None:
    for under, card in pairwise(pile):
        if not stacks(rules, base, card, under):
            reason = what_it_takes(rules, base, under)
            raise InvalidInputError(f"{card} cannot lie on {under} in pile {number}: {reason}")


def counted_redeals(rules: Rules, redeals: object) -> int:
    """The count that a layout keeps. With unlimited passes it changes nothing, so it is dropped."""
    if type(redeals) is not int or redeals < 0:
        raise InvalidInputError(f"redeals must be a whole number from 0, not {quoted(redeals)}")
    return 0 if rules.passes is None else redeals


def _listed(cards: list[Card]) -> str:
    named = ", ".join(map(str, cards[:_MOST_CARDS_NAMED]))
    more = len(cards) - _MOST_CARDS_NAMED
    return f"{named}{f' and {more} more' if more > 0 else ''} {'is' if len(cards) == 1 else 'are'}"
