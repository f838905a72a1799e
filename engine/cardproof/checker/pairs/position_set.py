"""A set of records in 24 bytes each: open addressing, with exact keys.

A slot is two words. The first has the tableau and the heights of three foundations. The second has,
from its low end, the last height (4 bits), the crossed pairs (26), each bottom plus one (4 x 6),
the waste's size (6), and a 1 that marks the slot as used.

The loss theorem holds whatever the slots contain, so long as reading them changes nothing.
"""

import os
from collections.abc import Callable

import cython

from cardproof.checker.memory import zeros

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, least, only, scramble, size, warm

_POSITIONS_PER_REPORT = 1 << 13


def card_at(suit: int, height: int) -> int:
    """The card of a suit that has `height` cards under it on its foundation."""
    return height + 13 * ((height + suit) % 2) + 26 * (suit // 2)


class PositionSet:
    def __init__(
        self,
        capacity: int,
        has_layouts: bool,
        progress: Callable[[float], None],
        coarser: "PositionSet | None" = None,
    ) -> None:
        if not cython.compiled:
            self.foundations = [0] * (4 * 14)
        for suit in range(4):
            for height in range(13):
                below = self.foundations[14 * suit + height]
                self.foundations[14 * suit + height + 1] = below | only(card_at(suit, height))
        self.room, self.slots = capacity, capacity + capacity // 2 + 1
        self.words = zeros(16 * self.slots).cast("Q")
        self.has_layouts, self.progress = has_layouts, progress
        if coarser is not None:
            self.coarser: PositionSet = coarser
        self.last_reported, self.reports = -1, 0
        self.first = self.second = 0
        # Drawn afresh, so that no file can be made to collide. It affects only the time taken.
        self.factor = int.from_bytes(os.urandom(8)) | 1

    def add(self, records: memoryview) -> bool:
        """Add some records, unless one is malformed or there is no room left."""
        for at in range(0, len(records), 4):
            if self.slots > 2**14 and at + 64 < len(records):  # a smaller set is in the cache
                warm(self.words, 2 * self._pack_record(records, at + 64))
            if not (self.room and self._is_well_formed(records, at)):
                return False
            slot = self._pack_record(records, at)
            second = self.second | records[at + 3] >> 32 << 54 | only(60)
            while self.is_used(slot) and not (
                self.words[2 * slot] == self.first and self.words[2 * slot + 1] == second
            ):
                slot = self._after(slot)
            self.words[2 * slot], self.words[2 * slot + 1] = self.first, second
            self.room -= 1
        return True

    def report(self, slot: int) -> bool:
        """Note that the check has come to this slot. It is always true, unless it raises."""
        self.last_reported = slot
        if self.reports % _POSITIONS_PER_REPORT == 0:
            self.progress(float(slot) / self.slots)
        self.reports += 1
        return True

    def find(self, tableau: Word, founded: Word, bottoms: Word, across: Word) -> int:
        """The first slot with these cards, or -1."""
        crossed = (across | across >> 26) % only(26)
        return self._probe(self._pack(tableau, founded, bottoms, crossed))

    def next_alike(self, slot: int) -> int:
        """The next slot with the same cards as this one, or -1."""
        self.first, self.second = self.words[2 * slot], self.words[2 * slot + 1] % only(54)
        return self._probe(self._after(slot))

    def is_used(self, slot: int) -> bool:
        return self.words[2 * slot + 1] != 0

    def tableau(self, slot: int) -> Word:
        return self.words[2 * slot] % only(52)

    def founded(self, slot: int) -> Word:
        heights = self.words[2 * slot] >> 52 | self.words[2 * slot + 1] % only(4) << 12
        return (
            self.foundations[heights & 15]
            | self.foundations[14 + (heights >> 4 & 15)]
            | self.foundations[28 + (heights >> 8 & 15)]
            | self.foundations[42 + (heights >> 12)]
        )

    def bottoms(self, slot: int) -> Word:
        listed, bottoms = (self.words[2 * slot + 1] >> 30) % only(24), 0
        while listed:
            bottoms |= only(listed & 63) >> 1
            listed >>= 6
        return bottoms

    def across(self, slot: int) -> Word:
        crossed = (self.words[2 * slot + 1] >> 4) % only(26)
        return (
            (crossed | crossed << 26) & self.tableau(slot) & ~self.bottoms(slot) if crossed else 0
        )

    def waste(self, slot: int) -> int:
        return self.words[2 * slot + 1] >> 54 & 63

    def _after(self, slot: int) -> int:
        return slot + 1 if slot + 1 < self.slots else 0

    def _probe(self, slot: int) -> int:
        while self.is_used(slot):
            second = self.words[2 * slot + 1] % only(54)
            if self.words[2 * slot] == self.first and second == self.second:
                return slot
            slot = self._after(slot)
        return -1

    def _is_well_formed(self, records: memoryview, at: int) -> bool:
        tableau, founded, bottoms = records[at], records[at + 1], records[at + 2]
        built, unbroken = tableau & ~bottoms if self.has_layouts else 0, 0
        for suit in range(4):
            unbroken |= self.foundations[14 * suit + self._height(founded, suit)]
        return (
            founded == unbroken
            and tableau < only(52)
            and tableau & founded == 0
            and bottoms & ~tableau == 0
            and size(bottoms) <= 4
            and records[at + 3] % only(32) & ~((built | built >> 26) % only(26)) == 0
            and records[at + 3] >> 32 <= 34
        )

    def _height(self, founded: Word, suit: int) -> int:
        return size(founded & self.foundations[14 * suit + 13])

    def _pack_record(self, records: memoryview, at: int) -> int:
        return self._pack(records[at], records[at + 1], records[at + 2], records[at + 3] % only(26))

    def _pack(self, tableau: Word, founded: Word, bottoms: Word, crossed: Word) -> int:
        """Pack some cards into `first` and `second`, and give the slot to start from."""
        heights = listed = 0
        for suit in range(4):
            heights |= self._height(founded, suit) << 4 * suit
        while bottoms:
            listed = listed % only(18) << 6 | least(bottoms) + 1
            bottoms &= bottoms - 1
        self.first = tableau | heights % only(12) << 52
        self.second = heights >> 12 | crossed << 4 | listed << 30
        mixed = scramble(scramble(self.first, self.factor) ^ self.second, self.factor)
        return (scramble(mixed, self.factor) >> 32) * self.slots >> 32
