"""The relaxed games into which a search looks ahead. Each asks the next coarser one first."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Final

from cardproof.solver.kernel.games import KernelGame
from cardproof.solver.kernel.lookahead import Lookahead
from cardproof.solver.limits import Allowance, OutOfMemory, Sized
from cardproof.solver.tables import grown, new_table

_HOPES_BYTES: Final = 1 << 16


class Levels:
    """`games` run from the coarsest. They are made at the first question: most deals ask none."""

    def __init__(self, games: Iterator[KernelGame], allowance: Allowance, uses_reach: bool) -> None:
        self._games, self._allowance, self._uses_reach = games, allowance, uses_reach
        self._levels: list[Lookahead] = []
        self._blocks: list[Sized] = []

    def finest(self, dealt: int) -> Lookahead | None:
        """The finest level that deals no more than that many cards."""
        with suppress(OutOfMemory):
            for game in self._games:
                self._blocks.append(hopes := self._allowance.take(_HOPES_BYTES).cast("Q"))
                table = new_table(game, self._allowance, uses_reach=self._uses_reach)
                coarser = self._levels[-1] if self._levels else None
                self._levels.append(Lookahead(game, table, hopes, coarser))
        fitting = (level for level in self._levels[::-1] if level.game.dealt.bit_count() <= dealt)
        return next(fitting, None)

    def make_room(self) -> None:
        """A level that cannot grow goes on with the answers that it has."""
        for level in self._levels:
            if level.table.is_full():
                with suppress(OutOfMemory):
                    level.table = grown(level.table, level.game, self._allowance)

    def close(self) -> None:
        for block in self._blocks + [level.table for level in self._levels]:
            self._allowance.give_back(block)
        self._blocks, self._levels = [], []
