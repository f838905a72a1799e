"""Exhaustive search. When it ends, the positions in its table are closed under moves."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import KernelGame
    from cardproof.solver.kernel.intrinsics import number
    from cardproof.solver.kernel.lookahead import Lookahead
    from cardproof.solver.kernel.packing import (
        BOTTOMS,
        DETAILS,
        FOUNDED,
        MOST_RESULTS,
        POSITION_WORDS,
        TABLEAU,
        is_marked,
        marked,
    )
    from cardproof.solver.kernel.table import Table


class DepthFirst:
    """Each row of the stack is a position. Those on the current line are marked."""

    def __init__(
        self, game: "KernelGame", start: Sequence[int], table: "Table", stack: memoryview
    ) -> None:
        self.game, self.table, self.stack = game, table, stack
        self.depth = self.states = 0
        self.best = -1
        self.lookahead: Lookahead | None = None
        game.settled(start)
        self._push_new(1)

    def run(self, states: int) -> None:
        """Expand up to that many positions.

        It returns early at the goal, before it leaves the line to a new `best`, or to get room.
        """
        self.best_row = -1
        stop = self.states + number(states)
        with cython.nogil:
            self._run(stop)

    @property
    def is_finished(self) -> bool:
        return self.depth == 0

    @property
    def stack_is_full(self) -> bool:
        return self._stack_is_full()

    def move_stack(self, stack: memoryview) -> None:
        old = self.stack
        self.stack = stack
        for row in range(self.depth):
            for part in range(number(POSITION_WORDS)):
                self.stack[row, part] = old[row, part]

    def line(self) -> list[tuple[int, int]]:
        """After a new `best`: the foundations and the details of each position on the way to it."""
        return [
            (self.stack[row, FOUNDED], self.stack[row, DETAILS])
            for row in range(self.best_row + 1)
            if is_marked(self.stack[row, TABLEAU]) or row == self.best_row
        ]

    def _run(self, stop: int) -> None:
        while self.depth and self.states < stop:
            row = self.depth - 1
            tableau = self.stack[row, TABLEAU]
            if is_marked(tableau):
                if self.best_row == row:
                    return
                self.depth = row
                continue
            founded, details = self.stack[row, FOUNDED], self.stack[row, DETAILS]
            worth = self.game.worth(tableau, founded, details)
            if worth > self.best:
                self.best, self.best_row = worth, row
                if worth >= self.game.goal:
                    return
            if self.table.is_full() or self._stack_is_full():
                return
            self.stack[row, TABLEAU] = marked(tableau)
            self.states += 1
            bottoms = self.stack[row, BOTTOMS]
            if self.lookahead is not None:
                before = self.lookahead.states
                is_lost = self.lookahead.is_lost(tableau, founded, bottoms, details)
                self.states += self.lookahead.states - before
                if is_lost:
                    continue
            self._push_new(self.game.expand(tableau, founded, bottoms, details))

    def _push_new(self, results: int) -> None:
        for index in range(results):
            result = self.game.results[index]
            self.table.prepare(index, result[TABLEAU], result[BOTTOMS], result[DETAILS])
        for index in range(results):
            if self.table.admit(index):
                for part in range(number(POSITION_WORDS)):
                    self.stack[self.depth, part] = self.game.results[index][part]
                self.depth += 1

    def _stack_is_full(self) -> bool:
        return self.depth + MOST_RESULTS > len(self.stack)
