"""Depth-first search of the exact game. Without a limit on layouts, it leaves nothing out."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.family.game import FamilyGame
    from cardproof.solver.family.lookahead import LOST, FamilyLookahead
    from cardproof.solver.family.packing import (
        BUILT,
        DETAILS,
        HIGH,
        LOW,
        MOST_RESULTS,
        PACK,
        WORDS,
        founded_count,
        move_target,
        moved_card,
        note_in,
        with_note,
    )
    from cardproof.solver.family.table import FamilyTable
    from cardproof.solver.kernel.intrinsics import mix, number, word


class FamilyDepthFirst:
    """Each row of the stack is a position. Those on the current line have the note 1."""

    def __init__(
        self, game: "FamilyGame", start: Sequence[int], table: "FamilyTable", stack: memoryview
    ) -> None:
        self.game, self.table, self.stack = game, table, stack
        self.lookahead: FamilyLookahead | None = None
        self.question = self.most_layouts = self.states = self.best = 0
        self.best_row, self.depth = -1, 1
        for part in range(number(WORDS)):
            self.stack[0, part] = start[part]
        self.table.admit(start[BUILT], start[LOW], start[HIGH], start[DETAILS])

    def look_ahead(self, lookahead: "FamilyLookahead", question: int) -> None:
        """Drop the positions that it finds lost within `question` of its own."""
        self.lookahead, self.question = lookahead, question

    def limit_layouts(self, most_layouts: int, layouts: memoryview) -> None:
        """Expand only so many positions that the counted game cannot tell apart."""
        self.most_layouts, self.layouts = most_layouts, layouts

    def run(self, states: int) -> None:
        """Take about that many positions, the lookahead's included.

        It returns early at a win, before it leaves the line to a new `best`, or to get room.
        """
        self.best_row = -1
        stop = self.states + number(states)
        with cython.nogil:
            self._run(stop)

    @property
    def stack_is_full(self) -> bool:
        return self.depth + MOST_RESULTS > len(self.stack)

    def move_stack(self, stack: memoryview) -> None:
        old = self.stack
        self.stack = stack
        for row in range(self.depth):
            for part in range(number(WORDS)):
                self.stack[row, part] = old[row, part]

    def line(self) -> list[tuple[int, int]]:
        """After a new `best`: the card and the target of each move on the way to it."""
        return [
            (moved_card(self.stack[row, DETAILS]), move_target(self.stack[row, DETAILS]))
            for row in range(1, self.best_row + 1)
            if note_in(self.stack[row, DETAILS]) or row == self.best_row
        ]

    def _run(self, stop: int) -> None:
        while self.depth and self.states < stop:
            row = self.depth - 1
            built, low, high = self.stack[row, BUILT], self.stack[row, LOW], self.stack[row, HIGH]
            details = self.stack[row, DETAILS]
            if note_in(details):
                if self.best_row == row:
                    return
                self.depth = row
                continue
            if founded_count(built, high) > self.best:
                self.best, self.best_row = founded_count(built, high), row
            has_room = self.table.room() >= MOST_RESULTS
            if self.best == PACK or not has_room or self.depth + MOST_RESULTS > len(self.stack):
                return
            self.stack[row, DETAILS] = with_note(details, 1)
            self.states += 1
            if not self._is_dropped(built, low, high, details):
                self._push_new(self.game.expand(built, low, high, details))

    def _is_dropped(self, built: int, low: int, high: int, details: int) -> bool:
        if self.most_layouts:
            key = mix(mix(built, low & ~built), high & ~built)
            slot = number((key >> 32) * word(len(self.layouts)) >> 32)
            if self.layouts[slot] >= self.most_layouts:
                return True
            self.layouts[slot] += 1
        if self.lookahead is None:
            return False
        before = self.lookahead.states
        answer = self.lookahead.ask(built, low, high, details, self.question)
        self.states += self.lookahead.states - before
        return answer == LOST

    def _push_new(self, found: int) -> None:
        for index in range(found):
            result = self.game.results[index]
            self.table.warm(result[BUILT], result[LOW], result[HIGH])
        for index in range(found - 1, -1, -1):
            result = self.game.results[index]
            if self.table.admit(result[BUILT], result[LOW], result[HIGH], result[DETAILS]):
                for part in range(number(WORDS)):
                    self.stack[self.depth, part] = result[part]
                self.depth += 1
