"""A set of records in 24 bytes each: open addressing, with exact keys.

A slot is two words. The first has the tableau and the heights of three foundations. The second has,
from its low end, the last height (4 bits), the crossed pairs (26), each bottom plus one (4 x 6),
the waste's size (6), and a 1 that marks the slot as used.
"""

import mmap
import os
from contextlib import suppress

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import empty, least, only, scramble, size, warm
    from cardproof.checker.position import card_at


class PositionSet:
    def __init__(self, capacity: int) -> None:
        if not cython.compiled:
            self.foundations = [0] * (4 * 14)
        for suit in range(4):
            for height in range(13):
                below = self.foundations[14 * suit + height]
                self.foundations[14 * suit + height + 1] = below | only(card_at(suit, height))
        self.room, self.slots = capacity, capacity + capacity // 2 + 1
        self.words = _zeros(16 * self.slots).cast("Q")
        self.first = self.second = 0
        # Drawn afresh, so that no file can be made to collide. It affects only the time taken.
        self.factor = int.from_bytes(os.urandom(8)) | 1

    def add(self, records: memoryview, at: int) -> bool:
        """Add a record, unless it is malformed or there is no room left."""
        if not (self.room and self._is_well_formed(records, at)):
            return False
        slot = self._home(records, at)
        second = self.second | records[at + 3] >> 32 << 54 | only(60)
        while self.words[2 * slot + 1]:
            if self.words[2 * slot] == self.first and self.words[2 * slot + 1] == second:
                return True
            slot = slot + 1 if slot + 1 < self.slots else 0
        self.words[2 * slot], self.words[2 * slot + 1] = self.first, second
        self.room -= 1
        return True

    def wastes(self, records: memoryview, at: int) -> int:
        """The waste sizes with which the cards of a well-formed record are present."""
        slot, sizes = self._home(records, at), empty()
        while self.words[2 * slot + 1]:
            second = self.words[2 * slot + 1]
            if self.words[2 * slot] == self.first and second % only(54) == self.second:
                sizes |= only(second >> 54 & 63)
            slot = slot + 1 if slot + 1 < self.slots else 0
        return sizes

    def expect(self, records: memoryview, start: int, stop: int) -> None:
        """A hint that the records numbered in this range are about to be added or looked up."""
        for index in range(start, stop):
            slot = self._home(records, 4 * index)
            warm(self.words, 2 * slot)
            warm(self.words, 2 * min(slot + 4, self.slots - 1))

    def fetch(self, slot: int, record: memoryview) -> bool:
        """Write out the record in a slot, if it has one."""
        first, second = self.words[2 * slot], self.words[2 * slot + 1]
        if not second:
            return False
        heights = first >> 52 | second % only(4) << 12
        record[0], record[1], record[2] = first % only(52), 0, 0
        for index in range(4):
            record[1] |= self.foundations[14 * index + (heights >> 4 * index & 15)]
            bottom = second >> 30 + 6 * index & 63
            if bottom:
                record[2] |= only(bottom - 1)
        record[3] = (second >> 4) % only(26) | (second >> 54 & 63) << 32
        return True

    def _is_well_formed(self, records: memoryview, at: int) -> bool:
        tableau, founded, bottoms = records[at], records[at + 1], records[at + 2]
        unbroken = empty()
        for suit in range(4):
            unbroken |= self.foundations[14 * suit + self._height(founded, suit)]
        return (
            founded == unbroken
            and tableau < only(52)
            and tableau & founded == 0
            and bottoms & ~tableau == 0
            and size(bottoms) <= 4
            and records[at + 3] % only(32) < only(26)
            and records[at + 3] >> 32 <= 34
        )

    def _height(self, founded: int, suit: int) -> int:
        return size(founded & self.foundations[14 * suit + 13])

    def _home(self, records: memoryview, at: int) -> int:
        """Pack a record's cards into `first` and `second`, and give the slot to start from."""
        heights, listed, bottoms = empty(), empty(), records[at + 2]
        for suit in range(4):
            heights |= self._height(records[at + 1], suit) << 4 * suit
        while bottoms:
            listed = listed << 6 | least(bottoms) + 1
            bottoms &= bottoms - 1
        self.first = records[at] | heights % only(12) << 52
        self.second = heights >> 12 | records[at + 3] % only(26) << 4 | listed << 30
        mixed = scramble(scramble(self.first, self.factor) ^ self.second, self.factor)
        return (scramble(mixed, self.factor) >> 32) * self.slots >> 32


def _zeros(length: int) -> memoryview:
    """Memory that costs nothing until it is touched, since a header may overstate its count."""
    if not hasattr(mmap, "MADV_HUGEPAGE"):
        return memoryview(mmap.mmap(-1, length))
    block = mmap.mmap(-1, length, mmap.MAP_PRIVATE)
    with suppress(OSError):
        block.madvise(mmap.MADV_HUGEPAGE)
    return memoryview(block)
