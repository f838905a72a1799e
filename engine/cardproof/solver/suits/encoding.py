"""Turns a state into the kernel's words, and the kernel's lines back into moves."""

from collections.abc import Iterable, Sequence
from functools import cache
from itertools import chain, pairwise
from typing import TypeVar

from cardproof.canfield.dealing import deals_before
from cardproof.canfield.moves import TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.state import State, after_moves
from cardproof.cards import PACK, Card
from cardproof.solver.search.game import Line
from cardproof.solver.suits.digging import Digger
from cardproof.solver.suits.games import SuitsGame
from cardproof.solver.suits.packing import (
    DETAILS,
    FOUNDATION,
    LANE,
    RANKS,
    SPACE,
    details_of,
    move_target,
    moved_card,
)

Step = tuple[int, int]
"""A card and its target."""
GameType = TypeVar("GameType", bound=SuitsGame)


def steps_along(line: Line) -> list[Step]:
    return [(moved_card(each[DETAILS]), move_target(each[DETAILS])) for each in line[1:]]


@cache
def _numbering(base: int) -> tuple[dict[Card, int], dict[int, Card]]:
    numbers = {card: LANE * card.suit + (card.rank - base) % RANKS for card in PACK}
    return numbers, {number: card for card, number in numbers.items()}


class Encoding:
    def __init__(self, state: State) -> None:
        self.state = state
        self._numbers, self._cards = _numbering(state.base)
        self._reserve = [self._numbers[card] for card in state.reserve]
        self._talon = [self._numbers[card] for card in state.waste + state.stock[::-1]]
        links = [link for pile in state.tableau for link in pairwise(pile)]
        self.start = (
            self._set_of(card for _, card in links),
            self._set_of(card for under, card in links if under.suit % 2)
            | self._set_of(pile[0] for pile in state.tableau if pile),
            self._set_of(card for under, card in links if under.suit // 2)
            | self._set_of(chain(*state.foundations)),
            details_of(len(state.waste), state.redeals, len(self._talon), len(self._reserve)),
        )

    def game(
        self, kind: type[GameType], *, plays_safe: bool = False, digs: bool = False
    ) -> GameType:
        rules, piles = self.state.rules, (self._reserve, self._talon)
        digger = Digger(rules.piles, *piles) if digs else None
        game = kind(rules, self.state.base, *piles, plays_safe=plays_safe, digger=digger)
        game.start = self.start
        return game

    def moves(self, steps: Sequence[Step]) -> tuple[Move, ...]:
        """The real moves, with the fewest deals that bring each talon card to the top."""
        state, moves = self.state, []
        for number, target in steps:
            card = self._cards[number]
            line = deals_before(state, card)
            if target == FOUNDATION:
                line.append(TO_FOUNDATION[card])
            else:
                line.append(TO_TABLEAU[card][self._targets(state).index(target)])
            state = after_moves(state, line)
            moves += line
        return tuple(moves)

    def steps(self, moves: Iterable[Move]) -> list[Step]:
        state, steps = self.state, []
        for move in moves:
            if move.card is not None:
                target = FOUNDATION if move.pile is None else self._targets(state)[move.pile]
                steps.append((self._numbers[move.card], target))
            state = state.apply(move)
        return steps

    def _targets(self, state: State) -> list[int]:
        return [self._numbers[pile[-1]] if pile else SPACE for pile in state.tableau]

    def _set_of(self, cards: Iterable[Card]) -> int:
        return sum(1 << self._numbers[card] for card in cards)
