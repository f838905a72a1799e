"""A set of positions: open addressing, with each slot holding a whole position as its key."""

import cython

if not cython.compiled:
    from cardproof.solver.search.game import Table
    from cardproof.solver.search.intrinsics import mix, number, prefetch, word
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS
    from cardproof.solver.suits.packing import (
        BUILT,
        DETAILS,
        HIGH,
        LANE,
        LOW,
        RANKS,
        redeals_made,
        talon_size,
        waste_size,
    )


class SuitsTable(Table):
    """A position is covered by one with the same cards from which dealing leads to it.

    Its records are of one `kind`, and need the `base` rank. See docs/programmers/formats.md.
    """

    def __init__(self, words: memoryview, draw: int, passes: int, base: int, kind: int) -> None:
        Table.__init__(self, words, WORDS)
        if not cython.compiled:
            self.homes = [0] * MOST_RESULTS
        self.draw, self.passes, self.base, self.kind = draw, passes, base, kind

    def prepare(self, index: int, built: int, low: int, high: int, details: int) -> None:
        home = number((mix(mix(built, low), high) >> 32) * word(self.slots) >> 32)
        self.homes[index] = WORDS * home
        prefetch(self.words, WORDS * home)

    def has(self, index: int, built: int, low: int, high: int, details: int) -> bool:
        return self._place_for(self.homes[index], built, low, high, details) < 0

    def admit(self, index: int, built: int, low: int, high: int, details: int) -> bool:
        """It may take the slot of a position that it covers."""
        at = self._place_for(self.homes[index], built, low, high, details)
        if at < 0:
            return False
        self.room -= not self.words[at + HIGH]
        self.words[at + BUILT], self.words[at + LOW] = built, low
        self.words[at + HIGH], self.words[at + DETAILS] = high, details
        return True

    def add(self, built: int, low: int, high: int, details: int) -> bool:
        self.prepare(0, built, low, high, details)
        return self.admit(0, built, low, high, details)

    def copy_from(self, old: "Table", start: int, stop: int) -> None:
        with cython.nogil:
            for slot in range(start, stop):
                at = WORDS * slot
                if old.words[at + HIGH]:
                    built, low = old.words[at + BUILT], old.words[at + LOW]
                    self.add(built, low, old.words[at + HIGH], old.words[at + DETAILS])

    def export(self, start: int, stop: int, records: memoryview) -> int:
        written = number(0)
        for slot in range(start, stop):
            at = WORDS * slot
            if self.words[at + HIGH]:
                for part in range(number(DETAILS)):
                    records[written + part] = self._by_rank(self.words[at + part])
                details = self.words[at + DETAILS]
                sizes = waste_size(details) | redeals_made(details) << 8 | self.kind << 16
                records[written + DETAILS] = word(sizes)
                written += WORDS
        return written

    def deals_to(self, earlier: int, later: int) -> bool:
        """Whether the later details have no card in reach that the earlier ones lack."""
        return self._deals_to(earlier, later)

    def _deals_to(self, earlier: int, later: int) -> bool:
        waste, more = waste_size(later), waste_size(later) - waste_size(earlier)
        passes_on = redeals_made(later) - redeals_made(earlier)
        if passes_on < 0:
            return False
        if waste == talon_size(later) or (more >= 0 and more % self.draw == 0):
            return True
        return (passes_on > 0 or not self.passes) and waste % self.draw == 0

    def _place_for(self, at: int, built: int, low: int, high: int, details: int) -> int:
        """The index of the first word to write, or -1 if the position is covered."""
        spare = number(-1)
        while self.words[at + HIGH]:  # every position has a foundation card
            is_alike = self.words[at + BUILT] == built and self.words[at + LOW] == low
            if is_alike and self.words[at + HIGH] == high:
                if self._deals_to(self.words[at + DETAILS], details):
                    return -1
                if self._deals_to(details, self.words[at + DETAILS]):
                    spare = at
            at = at + WORDS if at + WORDS < WORDS * self.slots else 0
        return at if spare < 0 else spare

    def _by_rank(self, cards: int) -> int:
        """The same set, with the cards numbered from the aces up and then by suit."""
        renumbered = word(0)
        for height in range(number(RANKS)):
            lanes = cards >> height
            suits = lanes & 1 | lanes >> LANE - 1 & 2 | lanes >> 2 * LANE - 2 & 4
            suits |= lanes >> 3 * LANE - 3 & 8
            renumbered |= suits << 4 * ((self.base - 1 + height) % RANKS)
        return renumbered
