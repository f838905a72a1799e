"""Answers whether a position is lost even in a relaxed game.

The lost positions are kept whole, and none is forgotten. So each has all its results in the same
table, or else is lost in the `coarser` game: the table is a set for a certificate. The other
answers are kept under hashes, since a wrong one only costs time.
"""

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import KernelGame
    from cardproof.solver.kernel.intrinsics import mix, number, word
    from cardproof.solver.kernel.packing import (
        BOTTOMS,
        DETAILS,
        FOUNDED,
        LOOKAHEAD_DEPTH,
        MOST_RESULTS,
        POSITION_WORDS,
        TABLEAU,
        is_marked,
        marked,
        unmarked,
        without_move,
    )
    from cardproof.solver.kernel.table import Table

_PATIENCE = 5000  # states for one question. What it has shown lost by then is kept.


class Lookahead:
    """No position may repeat in `game`. On the stack, those of the current line are marked."""

    def __init__(
        self, game: "KernelGame", table: "Table", hopes: memoryview, coarser: "Lookahead | None"
    ) -> None:
        if not cython.compiled:
            self.stack = [[0] * POSITION_WORDS for _ in range(LOOKAHEAD_DEPTH)]
        self.game, self.table, self.hopes, self.coarser = game, table, hopes, coarser
        self.states = self.depth = 0

    def is_lost(self, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        """Takes a position of any finer game. A question that takes too long is answered no."""
        self.game.relax(tableau, founded, bottoms, details)
        self.depth = 0
        is_open = self._push_unanswered(1)
        stop = self.states + _PATIENCE
        is_fresh = True
        while self.depth and not is_open:
            row = self.depth - 1
            tableau, founded = unmarked(self.stack[row][TABLEAU]), self.stack[row][FOUNDED]
            bottoms, details = self.stack[row][BOTTOMS], self.stack[row][DETAILS]
            if is_marked(self.stack[row][TABLEAU]):
                if self.table.is_full():
                    return False
                self.table.prepare(0, tableau, bottoms, details)
                self.table.admit(0)
                self.depth, is_fresh = row, False
                continue
            if not is_fresh:
                self.table.prepare(0, tableau, bottoms, details)
                if self.table.has(0):
                    self.depth = row
                    continue
            if self.states >= stop or self.depth + MOST_RESULTS > LOOKAHEAD_DEPTH:
                return False
            self.stack[row][TABLEAU] = marked(tableau)
            self.states += 1
            if self.game.worth(tableau, founded, details) >= self.game.goal:
                break
            if self.coarser is not None:
                before = self.coarser.states
                is_lost = self.coarser.is_lost(tableau, founded, bottoms, details)
                self.states += self.coarser.states - before
                if is_lost:
                    continue
            is_open = self._push_unanswered(self.game.expand(tableau, founded, bottoms, details))
            is_fresh = True
        for row in range(self.depth):
            if is_marked(self.stack[row][TABLEAU]):
                hope = self._hash(
                    unmarked(self.stack[row][TABLEAU]),
                    self.stack[row][BOTTOMS],
                    self.stack[row][DETAILS],
                )
                self.hopes[self._slot(hope)] = hope
        return not (is_open or self.depth)

    def _push_unanswered(self, results: int) -> bool:
        """Push the results that are not known to be lost. Returns whether one is known to win."""
        for index in range(results):
            result = self.game.results[index]
            hope = self._hash(result[TABLEAU], result[BOTTOMS], result[DETAILS])
            if self.hopes[self._slot(hope)] == hope:
                return True
            self.table.prepare(index, result[TABLEAU], result[BOTTOMS], result[DETAILS])
        for index in range(results):
            if not self.table.has(index):
                for part in range(number(POSITION_WORDS)):
                    self.stack[self.depth][part] = self.game.results[index][part]
                self.depth += 1
        return False

    def _hash(self, tableau: int, bottoms: int, details: int) -> int:
        return mix(mix(tableau, bottoms), without_move(details))

    def _slot(self, hope: int) -> int:
        return number((hope >> 32) * word(len(self.hopes)) >> 32)
