"""Asks whether a position is lost in the counted game, and remembers the answers.

No position repeats in that game, so one is lost once all its successors are. The lost positions
are therefore closed under moves at all times, and are the evidence for a certificate.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.family.digging import FamilyDigger
    from cardproof.solver.family.game import FamilyGame
    from cardproof.solver.family.packing import (
        BUILT,
        DETAILS,
        HIGH,
        LOW,
        PACK,
        WORDS,
        founded_count,
        reserve_size,
        sizes_of,
        talon_size,
        with_note,
    )
    from cardproof.solver.family.table import FamilyTable
    from cardproof.solver.kernel.intrinsics import mix, number, word

LOST = 0
REACHED = 1
GIVEN_UP = 2


class FamilyLookahead:
    """A lost position's note is 1 if digging dropped it. `goal` may be raised at any time."""

    def __init__(
        self,
        game: "FamilyGame",
        digger: "FamilyDigger | None",
        lost: "FamilyTable",
        reached: memoryview,
        stack: memoryview,
    ) -> None:
        self.game, self.digger, self.lost = game, digger, lost
        self.reached, self.stack = reached, stack
        self.goal, self.states, self.stop = PACK, 0, 0

    def reaches_goal(self, position: Sequence[int], states: int) -> bool | None:
        """None if that many positions do not tell."""
        built, low, high, details = position
        answer = self.ask(built, low, high, details, states)
        return None if answer == GIVEN_UP else answer == REACHED

    def ask(self, built: int, low: int, high: int, details: int, states: int) -> int:
        low, high = low & ~built, high & ~built
        if not self.game.keeps_bottoms(details):
            built, low = built | low, word(0)
        self.stop = self.states + min(states, self.lost.room())
        return self._search(built, low, high, sizes_of(details), 0)

    def _search(self, built: int, low: int, high: int, details: int, row: int) -> int:
        # With nothing left to dig out, a win is so likely that it is not worth the search.
        is_dug_out = self.goal == PACK and not (reserve_size(details) or talon_size(details))
        if is_dug_out or founded_count(built, high) >= self.goal:
            return REACHED
        if self.lost.covers(built, low, high, details):
            return LOST
        # A hash is enough here: a collision only keeps a position from being dropped.
        key = mix(mix(mix(built, low), high), details << 8 | word(self.goal))
        slot = number((key >> 32) * word(len(self.reached)) >> 32)
        if self.reached[slot] == key:
            return REACHED
        if self.states >= self.stop:
            return GIVEN_UP
        self.states += 1
        if self.digger is not None and self.digger.is_buried(built, low, high, details):
            self.lost.admit(built, low, high, with_note(details, 1))
            return LOST
        end = row + self.game.expand(built, low, high, details)
        for at in range(row, end):
            for part in range(number(WORDS)):
                self.stack[at, part] = self.game.results[at - row][part]
            self.lost.warm(self.stack[at, BUILT], self.stack[at, LOW], self.stack[at, HIGH])
        for at in range(row, end):
            sizes = sizes_of(self.stack[at, DETAILS])
            answer = self._search(
                self.stack[at, BUILT], self.stack[at, LOW], self.stack[at, HIGH], sizes, end
            )
            if answer == REACHED:
                self.reached[slot] = key
            if answer != LOST:
                return answer
        self.lost.admit(built, low, high, details)
        return LOST
