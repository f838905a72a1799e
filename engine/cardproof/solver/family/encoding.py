"""Turns a state into the kernel's words, and the kernel's lines back into moves."""

from collections.abc import Iterable, Sequence
from itertools import chain, pairwise

from cardproof.canfield.moves import DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU, Move
from cardproof.canfield.state import State
from cardproof.cards import PACK, Card
from cardproof.solver.family.game import FamilyGame
from cardproof.solver.family.packing import FOUNDATION, LANE, RANKS, SPACE, details_of

Step = tuple[int, int]
"""A card and its target."""


class FamilyEncoding:
    def __init__(self, state: State) -> None:
        self.state, base = state, state.base
        self._numbers = {card: LANE * card.suit + (card.rank - base) % RANKS for card in PACK}
        self._cards = {number: card for card, number in self._numbers.items()}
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

    def game(self, *, is_counted: bool = False, plays_safe: bool = False) -> FamilyGame:
        rules = self.state.rules
        return FamilyGame(
            rules, self._reserve, self._talon, is_counted=is_counted, plays_safe=plays_safe
        )

    def moves(self, steps: Sequence[Step]) -> tuple[Move, ...]:
        """The real moves, with the fewest deals that bring each talon card to the top."""
        state, moves = self.state, []
        for number, target in steps:
            card = self._cards[number]
            for _ in range(2 * len(self._talon)):
                if card not in state.stock and card not in state.waste[:-1]:
                    break
                moves.append(DEAL if state.stock else REDEAL)
                state = state.apply(moves[-1])
            if target == FOUNDATION:
                moves.append(TO_FOUNDATION[card])
            else:
                moves.append(TO_TABLEAU[card][self._targets(state).index(target)])
            state = state.apply(moves[-1])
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
