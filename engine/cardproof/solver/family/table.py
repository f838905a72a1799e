"""A set of positions: open addressing, with each slot holding a whole position as its key."""

import cython

if not cython.compiled:
    from cardproof.solver.family.packing import (
        BUILT,
        DETAILS,
        HIGH,
        LOW,
        WORDS,
        redeals_made,
        talon_size,
        waste_size,
    )
    from cardproof.solver.kernel.intrinsics import mix, number, prefetch, word


class FamilyTable:
    """A position is *covered* by one with the same cards from which dealing leads to it."""

    def __init__(self, words: memoryview, draw: int, passes: int) -> None:
        self.words, self.slots, self.used = words, len(words) // WORDS, 0
        self.draw, self.passes = draw, passes

    def room(self) -> int:
        """How many more positions may be added."""
        return 3 * self.slots // 4 - self.used

    def warm(self, built: int, low: int, high: int) -> None:
        prefetch(self.words, WORDS * self._home(built, low, high))

    def covers(self, built: int, low: int, high: int, details: int) -> bool:
        return self._place_for(built, low, high, details) < 0

    def admit(self, built: int, low: int, high: int, details: int) -> bool:
        """Add a position unless it is covered. It may take the slot of one that it covers."""
        at = self._place_for(built, low, high, details)
        if at < 0:
            return False
        self.used += not self.words[at + HIGH]
        self.words[at + BUILT], self.words[at + LOW] = built, low
        self.words[at + HIGH], self.words[at + DETAILS] = high, details
        return True

    def copy_from(self, old: "FamilyTable", start: int, stop: int) -> None:
        """Take over some slots of a smaller table. Moving in steps keeps Ctrl-C prompt."""
        for slot in range(start, stop):
            at = WORDS * slot
            if old.words[at + HIGH]:
                built, low, high = old.words[at + BUILT], old.words[at + LOW], old.words[at + HIGH]
                self.admit(built, low, high, old.words[at + DETAILS])

    def deals_to(self, earlier: int, later: int) -> bool:
        """Whether the later details have no card in reach that the earlier ones lack."""
        waste, more = waste_size(later), waste_size(later) - waste_size(earlier)
        passes_on = redeals_made(later) - redeals_made(earlier)
        if passes_on < 0:
            return False
        if waste == talon_size(later) or (more >= 0 and more % self.draw == 0):
            return True
        return (passes_on > 0 or not self.passes) and waste % self.draw == 0

    def _home(self, built: int, low: int, high: int) -> int:
        return number((mix(mix(built, low), high) >> 32) * word(self.slots) >> 32)

    def _place_for(self, built: int, low: int, high: int, details: int) -> int:
        """The index of the first word to write, or -1 if the position is covered."""
        at, spare = WORDS * self._home(built, low, high), number(-1)
        while self.words[at + HIGH]:  # every position has a foundation card
            is_alike = self.words[at + BUILT] == built and self.words[at + LOW] == low
            if is_alike and self.words[at + HIGH] == high:
                if self.deals_to(self.words[at + DETAILS], details):
                    return -1
                if self.deals_to(details, self.words[at + DETAILS]):
                    spare = at
            at = at + WORDS if at + WORDS < WORDS * self.slots else 0
        return at if spare < 0 else spare
