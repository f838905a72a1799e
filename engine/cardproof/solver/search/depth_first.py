"""Exhaustive search. When it ends, the positions in its table are closed under moves."""

import cython

if not cython.compiled:
    from cardproof.solver.search.game import Game, Table
    from cardproof.solver.search.intrinsics import number
    from cardproof.solver.search.lookahead import Lookahead
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS, is_marked, marked, unmarked


class DepthFirst:
    """Each row of the stack is a position. Those on the current line are marked."""

    def __init__(self, game: "Game", table: "Table", stack: memoryview) -> None:
        self.game, self.table, self.stack = game, table, stack
        self.depth = self.states = 0
        self.best = -1
        self.lookahead: Lookahead | None = None
        for part in range(number(WORDS)):
            self.game.results[0][part] = game.start[part]
        self._push_new(1)

    def run(self, states: int) -> None:
        """Expand about that many positions, the lookahead's included.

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
            for part in range(number(WORDS)):
                self.stack[row, part] = old[row, part]

    def line(self) -> list[tuple[int, int, int, int]]:
        """After a new `best`: the positions on the way to it."""
        stack = self.stack
        return [
            (unmarked(stack[row, 0]), stack[row, 1], stack[row, 2], stack[row, 3])
            for row in range(self.best_row + 1)
            if is_marked(stack[row, 0]) or row == self.best_row
        ]

    def _run(self, stop: int) -> None:
        while self.depth and self.states < stop:
            row = self.depth - 1
            a = self.stack[row, 0]
            if is_marked(a):
                if self.best_row == row:
                    return
                self.depth = row
                continue
            b, c, d = self.stack[row, 1], self.stack[row, 2], self.stack[row, 3]
            worth = self.game.worth(a, b, c, d)
            if worth > self.best:
                self.best, self.best_row = worth, row
                if worth >= self.game.goal:
                    return
            if self.table.room < MOST_RESULTS or self._stack_is_full():
                return
            self.stack[row, 0] = marked(a)
            self.states += 1
            if not (self.game.skips(a, b, c, d) or self._is_lost(a, b, c, d)):
                self._push_new(self.game.expand(a, b, c, d))

    def _is_lost(self, a: int, b: int, c: int, d: int) -> bool:
        if self.lookahead is None or not self.lookahead.game.may_refute(a, b, c, d):
            return False
        answer = self.lookahead.is_lost(a, b, c, d)
        self.states += self.lookahead.spent
        return answer

    def _push_new(self, results: int) -> None:
        """The most promising goes on top."""
        for index in range(results):
            result = self.game.results[index]
            self.table.prepare(index, result[0], result[1], result[2], result[3])
        for turn in range(results):
            index = results - 1 - turn if self.game.lists_best_first else turn
            result = self.game.results[index]
            if self.table.admit(index, result[0], result[1], result[2], result[3]):
                for part in range(number(WORDS)):
                    self.stack[self.depth, part] = result[part]
                self.depth += 1

    def _stack_is_full(self) -> bool:
        return self.depth + MOST_RESULTS > len(self.stack)
