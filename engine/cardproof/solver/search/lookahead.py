"""Answers whether a position is lost even in a relaxed game.

The lost positions are kept whole, and none is forgotten. So each has all its results in the same
table, or else is lost in the `coarser` game: the table is a set for a certificate. The other
answers are kept under hashes, since a wrong one only costs time.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.search.game import Game, Table
    from cardproof.solver.search.intrinsics import mix, number, word
    from cardproof.solver.search.packing import (
        LOOKAHEAD_DEPTH,
        MOST_RESULTS,
        WORDS,
        is_marked,
        marked,
        unmarked,
    )

_LOST = 0
_REACHED = 1
_GIVEN_UP = 2


class Lookahead:
    """No position may repeat in `game`, and its goal may be raised but never lowered.

    A question is given up after `patience` positions; what it has shown lost by then is kept.
    `spent` counts the positions of the last one.
    """

    def __init__(
        self,
        game: "Game",
        table: "Table",
        hopes: memoryview,
        patience: int,
        coarser: "Lookahead | None",
    ) -> None:
        if not cython.compiled:
            self.stack = [[0] * WORDS for _ in range(LOOKAHEAD_DEPTH)]
        self.game, self.table, self.hopes = game, table, hopes
        self.patience, self.coarser = patience, coarser
        self.spent = self.depth = 0

    def reaches_goal(self, position: Sequence[int], states: int) -> bool | None:
        """None if that many positions do not tell."""
        a, b, c, d = word(position[0]), word(position[1]), word(position[2]), word(position[3])
        patience = number(states)
        with cython.nogil:
            answer = self._ask(a, b, c, d, patience)
        return None if answer == _GIVEN_UP else answer == _REACHED

    def is_lost(self, a: int, b: int, c: int, d: int) -> bool:
        """Takes a position of any finer game. A question that is given up is answered no."""
        return self._ask(a, b, c, d, self.patience) == _LOST

    def _ask(self, a: int, b: int, c: int, d: int, patience: int) -> int:
        self.game.relax(a, b, c, d)
        self.spent = self.depth = 0
        is_open, is_fresh = self._push_unanswered(1), True
        while self.depth and not is_open:
            row = self.depth - 1
            a, b = unmarked(self.stack[row][0]), self.stack[row][1]
            c, d = self.stack[row][2], self.stack[row][3]
            if is_marked(self.stack[row][0]):  # all its results are lost
                if not self.table.room:
                    return _GIVEN_UP
                self.table.prepare(0, a, b, c, d)
                self.table.admit(0, a, b, c, d)
                self.depth, is_fresh = row, False
                continue
            if not is_fresh:
                self.table.prepare(0, a, b, c, d)
                if self.table.has(0, a, b, c, d):
                    self.depth = row
                    continue
            if self.spent >= patience or self.depth + MOST_RESULTS > LOOKAHEAD_DEPTH:
                return _GIVEN_UP
            self.stack[row][0] = marked(a)
            self.spent += 1
            if self.game.worth(a, b, c, d) >= self.game.goal:
                break
            if self.coarser is not None and self.coarser.game.may_refute(a, b, c, d):
                is_lost = self.coarser.is_lost(a, b, c, d)
                self.spent += self.coarser.spent
                if is_lost:
                    continue
            is_open, is_fresh = self._push_unanswered(self.game.expand(a, b, c, d)), True
        for row in range(self.depth):
            position = self.stack[row]
            if is_marked(position[0]):
                hope = self._hash(unmarked(position[0]), position[1], position[2], position[3])
                self.hopes[self._slot(hope)] = hope
        return _REACHED if is_open or self.depth else _LOST

    def _push_unanswered(self, results: int) -> bool:
        """Push the results that are not known to be lost. Returns whether one is known to win."""
        for index in range(results):
            result = self.game.results[index]
            hope = self._hash(result[0], result[1], result[2], result[3])
            if self.hopes[self._slot(hope)] == hope:
                return True
        for index in range(results):
            result = self.game.results[index]
            self.table.prepare(index, result[0], result[1], result[2], result[3])
        for turn in range(results):
            index = results - 1 - turn if self.game.lists_best_first else turn
            result = self.game.results[index]
            if not self.table.has(index, result[0], result[1], result[2], result[3]):
                for part in range(number(WORDS)):
                    self.stack[self.depth][part] = result[part]
                self.depth += 1
        return False

    def _hash(self, a: int, b: int, c: int, d: int) -> int:
        return mix(mix(a, b) ^ c, d & ~self.game.move_bits) ^ word(self.game.goal)

    def _slot(self, hope: int) -> int:
        return number((hope >> 32) * word(len(self.hopes)) >> 32)
