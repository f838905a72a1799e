"""Positions at the edges of the rules, which neither play nor an even draw of cards often meets.

Each is built round one tableau card. The cards that come into view are ones that fit on it, nearly
fit on it, or are at or near their turn to go up; and the piles have sizes at which limits lie.
"""

from collections.abc import Callable
from random import Random
from typing import Final

from cardproof.canfield import Rules, State
from cardproof.canfield.reasons import foundation_card
from cardproof.canfield.transition import PACK_SIZE, height, stacks, stock_size
from cardproof.cards import PACK, Card, Rank, Suit

_MAIN_LENGTHS: Final = (1, 1, 2, 3, 7, 12, 13, 13, 14, 20, PACK_SIZE)
_EXTRA_CARDS: Final = (0, 0, 0, 1, 2, 5)
_STOCK_SIZES: Final = (0, 0, 1, 2, 3, 4, 7, PACK_SIZE, PACK_SIZE)


def rare_state(rules: Rules, cards_left: int, seed: int) -> State:
    """A valid position with up to that many cards, and at least one, off the foundations."""
    random = Random(f"{cards_left} {seed}")  # Hypothesis often draws one seed again
    while (state := _Builder(rules, cards_left, random).state()) is None:
        pass
    return state


class _Builder:
    def __init__(self, rules: Rules, cards_left: int, random: Random) -> None:
        self._rules, self._random = rules, random
        self._base = rules.fixed_base or random.choice(list(Rank))
        self._foundations = self._put_up(PACK_SIZE - cards_left)
        self._pool = [card for card in PACK if card not in self._foundations[card.suit]]
        random.shuffle(self._pool)

    def state(self) -> State | None:
        """None if too few cards fell to the tableau for the rest to fit elsewhere."""
        rules, random, base = self._rules, self._random, self._base
        rank = random.choice([base, base, base % 13 + 1, Rank.ACE, Rank.KING, self._pool[0].rank])
        (focus,) = self._take(lambda card: card.rank == rank) or [self._pool.pop()]
        reserve_top, waste_top, *visitors = (self._visitor(focus) for _ in range(rules.piles + 1))
        tableau = [self._grown([focus], random.choice(_MAIN_LENGTHS) - 1, 0)]
        tableau += [self._grown(pile, *random.choices(_EXTRA_CARDS, k=2)) for pile in visitors]
        random.shuffle(tableau)

        # The reserve is cut from the end of this row, and the waste from its start.
        row = waste_top + self._pool + reserve_top
        wanted = random.choice([0, 1, 2, rules.reserve_size])
        reserved = min(len(row), max(wanted, len(row) - stock_size(rules)))
        talon, reserve = row[: len(row) - reserved], row[len(row) - reserved :]
        for pile in tableau:
            if not pile and reserve and rules.autofill:
                pile.append(reserve.pop(0))
        if len(reserve) > rules.reserve_size:
            return None
        turned = max(0, len(talon) - random.choice([*_STOCK_SIZES, max(0, len(talon) - 1)]))
        last_pass = (rules.passes or 1) - 1
        return State(
            foundations=self._foundations,
            tableau=tableau,
            reserve=reserve,
            stock=talon[turned:],
            waste=talon[:turned][::-1],
            rules=rules,
            redeals=random.choice([0, max(0, last_pass - 1), last_pass]),
        )

    def _put_up(self, cards: int) -> list[list[Card]]:
        """Some suits run far ahead, so that one may be finished before another has started."""
        heights = [int(self._rules.fixed_base is not None) for _ in Suit]
        paces = [self._random.choice([1, 8, 64]) for _ in Suit]
        for _ in range(cards - sum(heights)):
            weights = [pace * (up < len(Rank)) for pace, up in zip(paces, heights, strict=True)]
            heights[self._random.choices(range(len(Suit)), weights)[0]] += 1
        return [
            [foundation_card(self._base, suit, up) for up in range(heights[suit])] for suit in Suit
        ]

    def _visitor(self, focus: Card) -> list[Card]:
        """One card worth having in view, or none."""

        def turns_to_wait(card: Card) -> int:
            return height(card.rank, self._base) - len(self._foundations[card.suit])

        kinds: list[Callable[[Card], bool]] = [
            lambda card: stacks(self._rules, self._base, card, focus),
            lambda card: height(focus.rank, card.rank) == 1,
            lambda card: height(focus.rank, card.rank) == 1,
            lambda card: height(focus.rank, card.rank) in (0, 2, 12),
            lambda card: turns_to_wait(card) == 0,
            lambda card: turns_to_wait(card) == 1,
            lambda card: card.rank == Rank.ACE,
            lambda card: False,
        ]
        return self._take(self._random.choice(kinds))

    def _grown(self, pile: list[Card], under: int, over: int) -> list[Card]:
        rules, base = self._rules, self._base
        for _ in range(under if pile else 0):
            pile[:0] = self._take(lambda card: stacks(rules, base, pile[0], card))
        for _ in range(over if pile else 0):
            pile.extend(self._take(lambda card: stacks(rules, base, card, pile[-1])))
        return pile

    def _take(self, is_wanted: Callable[[Card], bool]) -> list[Card]:
        """The first such card, out of the pool; or nothing."""
        index = next((index for index, card in enumerate(self._pool) if is_wanted(card)), None)
        return [] if index is None else [self._pool.pop(index)]
