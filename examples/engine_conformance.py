"""Test a Canfield engine of your own against cardproof. Plant a bug in `Game` to see a report.

It needs `pip install 'cardproof[testing]'`. Run it as a program, or with pytest.
"""

import unittest
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cardproof import Card, testing
from cardproof.canfield import Move, State


@dataclass
class Game:
    """Your engine. This one plays the `classic` rules, in which only whole piles move."""

    base: int
    homes: list[list[Card]]
    columns: list[list[Card]]
    demon: list[Card]
    hand: list[Card]
    discards: list[Card]

    def options(self) -> Iterator[tuple[list[Card], list[Card]]]:
        """Each run of cards that may move, with the pile that takes it."""
        for (card,) in filter(None, (pile[-1:] for pile in self.sources())):
            if (card.rank - self.base) % 13 == len(self.homes[card.suit]):
                yield [card], self.homes[card.suit]
        for column in self.columns:
            for run in filter(None, (self.demon[-1:], self.discards[-1:])):
                if not column or self.fits(run[0], column[-1]):
                    yield run, column
            for run in self.columns:
                if run and column and run is not column and self.fits(run[0], column[-1]):
                    yield run[:], column

    def sources(self) -> list[list[Card]]:
        return [self.demon, self.discards, *self.columns]

    def fits(self, card: Card, under: Card) -> bool:
        return card.is_red != under.is_red and card.rank % 13 + 1 == under.rank

    def move(self, run: list[Card], target: list[Card]) -> None:
        del next(pile for pile in self.sources() if run[0] in pile)[-len(run) :]
        target += run
        for column in self.columns:
            if self.demon and not column:
                column.append(self.demon.pop())

    def turn(self) -> None:
        if self.hand:
            self.discards += reversed(self.hand[-3:])
            del self.hand[-3:]
        else:
            self.hand, self.discards = self.discards[::-1], []


class Adapter:
    """All that cardproof needs: set up a position, list the moves, play one, show the cards."""

    def __init__(self, state: State) -> None:
        def lists(*piles: Sequence[Card]) -> list[list[Card]]:
            return [list(pile) for pile in piles]

        others = lists(state.reserve, state.stock, state.waste)
        self.game = Game(state.base, lists(*state.foundations), lists(*state.tableau), *others)

    def legal_moves(self) -> Iterator[str]:
        yield from self.card_moves()
        if self.game.hand or self.game.discards:
            yield "deal" if self.game.hand else "redeal"

    def play(self, move: Move) -> None:
        if move.card is None:
            self.game.turn()
        else:
            self.game.move(*self.card_moves()[str(move)])

    def position(self) -> dict[str, object]:
        game = self.game
        rows = {"foundations": game.homes, "tableau": game.columns}
        return {**rows, "reserve": game.demon, "stock": game.hand, "waste": game.discards}

    def card_moves(self) -> dict[str, tuple[list[Card], list[Card]]]:
        names = {id(column): f"T{number}" for number, column in enumerate(self.game.columns, 1)}
        return {f"{run[0]}>{names.get(id(to), 'F')}": (run, to) for run, to in self.game.options()}


TestGame = testing.conformance(Adapter, rules="classic").TestCase

if __name__ == "__main__":
    unittest.main()
