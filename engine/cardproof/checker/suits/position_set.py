"""A set of records in 36 bytes each: open addressing, with exact keys.

A slot is a record's first three words, with the fourth in the spare bits of the first two.
The theorem holds whatever the slots contain, so long as reading them changes nothing.
"""

import os
from collections.abc import Callable, Iterable

import cython

from cardproof.checker.memory import zeros

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, first, has, only, scramble, size, warm
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position, position
    from cardproof.checker.suits.proved.cards import BURIED
    from cardproof.checker.suits.proved.talon import deals_to

_POSITIONS_PER_REPORT = 1 << 13


class PositionSet:
    def __init__(
        self, start: "Start", capacity: int, kinds: Iterable[int], progress: Callable[[float], None]
    ) -> None:
        self.start, self.progress = start, progress
        self.kinds = sum([2**kind for kind in kinds])
        self.room, self.slots = capacity, capacity + capacity // 2 + 1
        self.words = zeros(24 * self.slots).cast("Q")
        self.last_reported, self.reports = -1, 0
        # Drawn afresh, so that no file can be made to collide. It affects only the time taken.
        self.factor = int.from_bytes(os.urandom(8)) | 1

    def add(self, records: memoryview) -> bool:
        """Add some records, unless one is malformed or there is no room left."""
        for at in range(0, len(records), 4):
            on = min(at + 64, len(records) - 4)
            warm(self.words, 3 * self._home(records[on], records[on + 1], records[on + 2]))
            built, low, high, sizes = records[at], records[at + 1], records[at + 2], records[at + 3]
            waste, redeals, kind = sizes & 255, sizes >> 8 & 255, sizes >> 16
            if not self.room or (built | low | high) >> 52 or not high:
                return False
            if waste > 44 or redeals > 8 or kind > 63 or not has(self.kinds, kind):
                return False
            key = built | kind << 52
            slot = self._home(built, low, high)
            while self.is_used(slot):
                if self._has(slot, key, low, high) and self._sizes(slot) == waste | redeals << 6:
                    break
                slot = self._after(slot)
            self.words[3 * slot], self.words[3 * slot + 2] = key, high
            self.words[3 * slot + 1] = low | (waste | redeals << 6) << 52
            self.room -= 1
        return True

    def report(self, slot: int) -> bool:
        """Note that the check has come to this slot. It is always true, unless it raises."""
        self.last_reported = slot
        if self.reports % _POSITIONS_PER_REPORT == 0:
            self.progress(float(slot) / self.slots)
        self.reports += 1
        return True

    def is_used(self, slot: int) -> bool:
        return self.words[3 * slot + 2] != 0

    def cards_up(self, slot: int) -> int:
        return self.record(slot).up

    def record(self, slot: int) -> "Position":
        built, kind = self.words[3 * slot] & first(52), self.words[3 * slot] >> 52
        low, high = self.words[3 * slot + 1] & first(52), self.words[3 * slot + 2]
        reserve = self.start.reserve_bottom(self.start.reserve)
        if kind == BURIED:
            left = size(built & reserve)
            return position(kind, 0, high, 0, built & ~reserve, low, 0, 0, left, 0, 0, 0)
        bottoms, founded, played = low & ~built, high & ~built, built | low | high
        return position(
            kind,
            built | bottoms,
            founded,
            bottoms,
            low & built,
            high & built,
            size(bottoms),
            size(founded),
            size(reserve & ~played),
            size(self.start.talon_before(self.start.talon) & ~played),
            self._sizes(slot) & 63,
            self._sizes(slot) >> 6,
        )

    def find(
        self, kind: int, built: Word, low: Word, high: Word, talon: int, waste: int, redeals: int
    ) -> int:
        """A slot with these words, from whose sizes dealing leads to these; or -1."""
        slot = self._home(built, low, high)
        while self.is_used(slot):
            if self._has(slot, built | only(52) * kind, low, high):
                sizes = self._sizes(slot)
                if deals_to(self.start, talon, sizes & 63, sizes >> 6, waste, redeals):
                    return slot
            slot = self._after(slot)
        return -1

    def _has(self, slot: int, key: Word, low: Word, high: Word) -> bool:
        if self.words[3 * slot] != key or self.words[3 * slot + 2] != high:
            return False
        return self.words[3 * slot + 1] & first(52) == low

    def _sizes(self, slot: int) -> Word:
        return self.words[3 * slot + 1] >> 52

    def _after(self, slot: int) -> int:
        return slot + 1 if slot + 1 < self.slots else 0

    def _home(self, built: Word, low: Word, high: Word) -> int:
        mixed = scramble(
            scramble(scramble(built, self.factor) ^ low, self.factor) ^ high, self.factor
        )
        return (scramble(mixed, self.factor) >> 32) * self.slots >> 32
