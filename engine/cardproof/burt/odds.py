"""Exact odds of one hand, by counting every way in which the cards can fall."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import combinations_with_replacement, product
from typing import Final, NamedTuple

from cardproof.burt.transition import Cards, Outcome, computer_draws, last_digit, outcome_of, value
from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError, quoted

GivenCards = Iterable[Card | str]
Stock = tuple[int, ...]
"""How many cards there are of each value."""

VALUES: Final = range(10)
LONGEST_HAND: Final = 6
# Every choice is counted over three more cards: the face-down one and a draw for each side.
_CARDS_TO_COME: Final = 3
_VALUE_OF: Final = {card: value(card) for card in PACK}


@dataclass(frozen=True, slots=True)
class Odds:
    """The player's chances, which sum to 1."""

    win: Fraction
    push: Fraction
    lose: Fraction

    @property
    def ev(self) -> Fraction:
        """The expected gain for each dollar bet."""
        return self.win - self.lose


@dataclass(frozen=True, slots=True)
class Advice:
    draw: Odds
    stand: Odds
    should_draw: bool
    """Drawing earns strictly more. With a negative stake, that means losing more often."""


class Situation(NamedTuple):
    """Card values, 0 to 9: the player's two, lower first, and the computer's visible one."""

    low: int
    high: int
    upcard: int

    @property
    def total(self) -> int:
        return last_digit(self.low + self.high)


Strategy = Callable[[Situation], bool]
"""Answers True to draw."""

SITUATIONS: Final = tuple(
    Situation(low, high, upcard)
    for (low, high), upcard in product(combinations_with_replacement(VALUES, 2), VALUES)
)


class Choice(NamedTuple):
    """The number of ordered deals with each outcome, for both answers."""

    draw: Counter[Outcome]
    stand: Counter[Outcome]

    @property
    def gain_by_drawing(self) -> int:
        draw, stand = (ways[Outcome.WIN] - ways[Outcome.LOSE] for ways in self)
        return draw - stand


def strategy_odds(strategy: Strategy, cards: GivenCards | None = None) -> Odds:
    """The odds of one hand played by `strategy`, dealt from `cards` or else from a full pack."""
    if not callable(strategy):
        raise InvalidInputError(f"a strategy is a function of a Situation, not {quoted(strategy)}")
    ways: Counter[Outcome] = Counter()
    for situation, choice in choices(cards).items():
        ways += choice.draw if strategy(situation) else choice.stand
    return _as_odds(ways)


def advise(hand: GivenCards, upcard: Card | str, unseen: GivenCards | None = None) -> Advice:
    """Whether to draw to two cards against the computer's visible one.

    `unseen` is the pack with the face-down card; by default, the other 49 cards.
    """
    held, upcard = as_cards(hand), Card(upcard)
    if len(held) != 2:
        raise InvalidInputError(f"the player chooses when holding 2 cards, not {len(held)}")
    shown = as_cards((*held, upcard))
    rest = tuple(card for card in PACK if card not in shown) if unseen is None else as_cards(unseen)
    for card in shown:
        if card in rest:
            raise InvalidInputError(f"{card} is on the table, so it cannot be unseen")
    return weigh_choice(held, upcard, rest, to_lose=False)


def weigh_choice(hand: Cards, upcard: Card, unseen: Cards, *, to_lose: bool) -> Advice:
    if len(unseen) < _CARDS_TO_COME:
        raise InvalidInputError(
            f"finishing a hand can take {_CARDS_TO_COME} unseen cards, and {len(unseen)} is too few"
        )
    low, high = sorted(map(value, hand))
    choice = _count_choice(Situation(low, high, value(upcard)), _stock_of(unseen), 1)
    gain = -choice.gain_by_drawing if to_lose else choice.gain_by_drawing
    return Advice(_as_odds(choice.draw), _as_odds(choice.stand), gain > 0)


def choices(cards: GivenCards | None) -> Mapping[Situation, Choice]:
    """Every situation that can be dealt from these cards, counted over ordered six-card deals."""
    return _count_choices(stock_to_deal(cards))


def stock_to_deal(cards: GivenCards | None) -> Stock:
    """These cards, which must be enough for a hand, or else a full pack."""
    pack = PACK if cards is None else as_cards(cards)
    if len(pack) < LONGEST_HAND:
        raise InvalidInputError(f"a hand can take {LONGEST_HAND} cards, and {len(pack)} is too few")
    return _stock_of(pack)


def as_cards(cards: GivenCards) -> Cards:
    """Distinct cards, from a list or from one string such as `"7H 8S"`."""
    if not isinstance(cards, Iterable):
        raise InvalidInputError(f"{quoted(cards)} is not a list of cards")
    found: dict[Card, None] = {}
    for given in cards.replace(",", " ").split() if isinstance(cards, str) else cards:
        card = given if type(given) is Card else Card(given)
        if card in found:
            raise InvalidInputError(f"{card} is given twice")
        found[card] = None
    return tuple(found)


def _stock_of(cards: Cards) -> Stock:
    values = [_VALUE_OF[card] for card in cards]
    return tuple(map(values.count, VALUES))


def _without(stock: Stock, points: int) -> Stock:
    return (*stock[:points], stock[points] - 1, *stock[points + 1 :])


def _as_odds(ways: Counter[Outcome]) -> Odds:
    outcomes = (Outcome.WIN, Outcome.PUSH, Outcome.LOSE)
    return Odds(*(Fraction(ways[outcome], ways.total()) for outcome in outcomes))


@lru_cache(maxsize=8)
def _count_choices(stock: Stock) -> Mapping[Situation, Choice]:
    found = {}
    for situation in SITUATIONS:
        ways, left = (1 if situation.low == situation.high else 2), stock
        for points in situation:
            ways, left = ways * left[points], _without(left, points)
        if ways:
            found[situation] = _count_choice(situation, left, ways)
    return found


def _count_choice(situation: Situation, stock: Stock, weight: int) -> Choice:
    """A card that is not needed is counted all the same, so that both answers share one scale."""
    choice = Choice(Counter(), Counter())
    player, spare = situation.total, sum(stock) - 2
    for hidden, hidden_ways in enumerate(stock):
        if not hidden_ways:
            continue
        computer, left = last_digit(situation.upcard + hidden), _without(stock, hidden)
        ways = weight * hidden_ways
        _count_reply(choice.stand, player, computer, left, ways * spare)
        for drawn, drawn_ways in enumerate(left):
            if drawn_ways:
                final = last_digit(player + drawn)
                _count_reply(choice.draw, final, computer, _without(left, drawn), ways * drawn_ways)
    return choice


def _count_reply(
    tally: Counter[Outcome], player: int, computer: int, stock: Stock, weight: int
) -> None:
    if not computer_draws(player, computer):
        tally[outcome_of(player, computer)] += weight * sum(stock)
        return
    for drawn, ways in enumerate(stock):
        tally[outcome_of(player, last_digit(computer + drawn))] += weight * ways
