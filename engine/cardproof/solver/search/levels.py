"""The relaxed games into which a search looks ahead. Each asks the next coarser one first."""

from collections.abc import Iterable
from contextlib import suppress
from typing import NamedTuple

from cardproof.solver.limits import Allowance, OutOfMemory, Sized
from cardproof.solver.search.game import Game
from cardproof.solver.search.lookahead import Lookahead
from cardproof.solver.search.tables import grown, new_table


class Foresight(NamedTuple):
    """How to look ahead. These numbers affect speed, never a verdict."""

    after_slices: int
    """A search starts without, since that would only slow an easy deal."""
    patience: int
    hopes_bytes: int


class Levels:
    """`games` run from the coarsest. They are made at the first question: most deals ask none."""

    def __init__(self, games: Iterable[Game], foresight: Foresight, allowance: Allowance) -> None:
        self._games, self.foresight, self._allowance = iter(games), foresight, allowance
        self._levels: list[Lookahead] = []
        self._hopes: list[Sized] = []

    def finest(self, fineness: int) -> Lookahead | None:
        """The finest level that is no finer than that."""
        with suppress(OutOfMemory):
            for game in self._games:
                self._add(game)
        return next((each for each in self._levels[::-1] if each.game.fineness <= fineness), None)

    def make_room(self) -> None:
        """A level that cannot grow goes on with the answers that it has."""
        for level in self._levels:
            if level.table.is_full:
                with suppress(OutOfMemory):
                    level.table = grown(level.table, level.game.new_table, self._allowance)

    def close(self) -> None:
        while self._levels:
            level = self._levels.pop()
            self._allowance.give_back(level.table)
            self._allowance.give_back(self._hopes.pop())

    def _add(self, game: Game) -> None:
        table = new_table(game.new_table, self._allowance)
        try:
            hopes = self._allowance.take(self.foresight.hopes_bytes, sparse=True).cast("Q")
        except OutOfMemory:
            self._allowance.give_back(table)
            raise
        self._hopes.append(hopes)
        coarser = self._levels[-1] if self._levels else None
        self._levels.append(Lookahead(game, table, hopes, self.foresight.patience, coarser))
