"""Exhaustive search. When it ends, the positions in its table are closed under moves."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import Game
    from cardproof.solver.kernel.intrinsics import bit, number
    from cardproof.solver.kernel.table import Table

_MOST_WORDS_PUSHED = 2560


class DepthFirst:
    """The stack holds positions. Bit 63 of the first word marks those on the current line."""

    def __init__(
        self, game: "Game", start: Sequence[int], table: "Table", stack: memoryview
    ) -> None:
        self.game, self.table, self.stack = game, table, stack
        self.depth = self.states = 0
        self.best = -1
        game.settled(start)
        self._push_new(4)

    def run(self, states: int) -> None:
        """Expand up to that many positions.

        It returns early at the goal, before it leaves the line to a new `best`, or to get room.
        """
        self.champion = -1
        stop = self.states + number(states)
        with cython.nogil:
            self._run(stop)

    @property
    def is_finished(self) -> bool:
        return self.depth == 0

    @property
    def table_is_full(self) -> bool:
        return self._table_is_full()

    @property
    def stack_is_full(self) -> bool:
        return self._stack_is_full()

    def move_stack(self, stack: memoryview) -> None:
        old = self.stack
        self.stack = stack
        self.stack[: self.depth] = old[: self.depth]

    def line(self) -> list[tuple[int, int]]:
        """After a new `best`: the foundations and the `rest` of each position on the way to it."""
        return [
            (self.stack[at + 1], self.stack[at + 3])
            for at in range(0, self.champion + 1, 4)
            if self.stack[at] >> 63 or at == self.champion
        ]

    def _run(self, stop: int) -> None:
        while self.depth and self.states < stop:
            at = self.depth - 4
            tableau, founded, rest = self.stack[at], self.stack[at + 1], self.stack[at + 3]
            if tableau >> 63:
                if self.champion == at:
                    return
                self.depth = at
                continue
            worth = self.game.worth(tableau, founded, rest)
            if worth > self.best:
                self.best, self.champion = worth, at
                if worth >= self.game.goal:
                    return
            if self._table_is_full() or self._stack_is_full():
                return
            self.stack[at] = tableau | bit(63)
            self.states += 1
            self._push_new(self.game.expand(tableau, founded, self.stack[at + 2], rest))

    def _push_new(self, size: int) -> None:
        for at in range(0, size, 4):
            self.table.stage(
                at, self.game.found[at], self.game.found[at + 2], self.game.found[at + 3]
            )
        for at in range(0, size, 4):
            if self.table.admit(at):
                for index in range(4):
                    self.stack[self.depth + index] = self.game.found[at + index]
                self.depth += 4

    def _table_is_full(self) -> bool:
        return 4 * self.table.used + _MOST_WORDS_PUSHED > 3 * self.table.slots

    def _stack_is_full(self) -> bool:
        return self.depth + _MOST_WORDS_PUSHED > len(self.stack)
