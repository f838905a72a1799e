"""The set of positions that a search has met: open addressing, with exact keys.

A slot is two words. They hold the tableau, the heights, the crossed pairs and the bottoms, which
fix a position up to the waste's size. The last byte holds the *reach*: the smallest waste size met,
counted down from the end, so that a larger reach has all the cards of a smaller one in reach. With
draw 3, sizes are only comparable if they are equal mod 3. With redeals, the byte has a half for
remainder 1 and a half for remainder 2, and either includes remainder 0. In a single pass the
remainder is part of the key.
"""

import cython

if not cython.compiled:
    from cardproof.solver.kernel.intrinsics import bit, lowest, mix, number, prefetch, word


class Table:
    def __init__(self, words: memoryview, draw: int, redeals: bool, uses_reach: bool) -> None:
        if not cython.compiled:
            self.staged = [0] * 2560
        self.words = words
        self.slots, self.used = len(words) // 2, 0
        self.draw, self.redeals, self.uses_reach = draw, redeals, uses_reach
        self.key_bits = bit(56) - 1 if uses_reach else bit(62) - 1

    @property
    def nbytes(self) -> int:
        return 16 * self.slots

    def stage(self, at: int, tableau: int, bottoms: int, rest: int) -> None:
        """Work out a position's key and start to fetch its slot, for `admit(at)`."""
        packed = word(0)
        while bottoms:
            packed = packed << 6 | word(lowest(bottoms) + 1)
            bottoms &= bottoms - 1
        first = tableau | (rest >> 30 & 0xFFF) << 52
        second = rest & (bit(30) - 1) | packed << 30
        waste = number(rest >> 46 & 63)
        if not self.uses_reach:
            second |= word(waste) << 56
            reach = 0
        elif not self.redeals:
            second |= word(waste % self.draw) << 54
            reach = 63 - waste
        elif waste % 3 == 0 or self.draw == 1:
            reach = 0
        else:
            reach = (15 - waste // 3) << (4 * (waste % 3 - 1))
        home = self._home(first, second)
        prefetch(self.words, 2 * home)
        self.staged[at] = first
        self.staged[at + 1] = second
        self.staged[at + 2] = word(reach)
        self.staged[at + 3] = word(home)

    def admit(self, at: int) -> bool:
        """Add a staged position, unless one that is stored has all its moves."""
        first, second, reach = self.staged[at], self.staged[at + 1], self.staged[at + 2]
        slot = self._find(first, second, number(self.staged[at + 3]))
        stored = self.words[2 * slot + 1]
        if not (stored or self.words[2 * slot]):
            self.words[2 * slot] = first
            self.used += 1
        else:
            known = (stored & ~self.key_bits) >> 56
            if self.redeals:
                reach = max(reach & 15, known & 15) | max(reach & 240, known & 240)
            if reach <= known:
                return False
        self.words[2 * slot + 1] = second | reach << 56
        return True

    def copy_from(self, old: "Table", start: int, stop: int) -> None:
        """Take over some slots of a smaller table. Moving in steps keeps Ctrl-C prompt."""
        with cython.nogil:
            self._copy(old, start, stop)

    def export(self, start: int, stop: int, records: memoryview) -> int:
        """Write some slots as a certificate's records, and return the words written."""
        at = number(0)
        for slot in range(start, stop):
            at = self._export(slot, records, at)
        return at

    def _home(self, first: int, second: int) -> int:
        return number((mix(first, second) >> 32) * word(self.slots) >> 32)

    def _find(self, first: int, second: int, slot: int) -> int:
        """The slot that holds this key, or the empty one where it belongs."""
        while True:
            stored_first, stored_second = (
                self.words[2 * slot],
                self.words[2 * slot + 1] & self.key_bits,
            )
            if stored_first == first and stored_second == second:
                return slot
            if not (stored_first or stored_second):  # a key has a foundation card, so is never 0
                return slot
            slot = slot + 1 if slot + 1 < self.slots else 0

    def _copy(self, old: "Table", start: int, stop: int) -> None:
        for source in range(start, stop):
            first, second = old.words[2 * source], old.words[2 * source + 1]
            if first or second:
                slot = self._find(
                    first, second & self.key_bits, self._home(first, second & self.key_bits)
                )
                self.words[2 * slot] = first
                self.words[2 * slot + 1] = second
                self.used += 1

    def _export(self, slot: int, records: memoryview, at: int) -> int:
        first, second = self.words[2 * slot], self.words[2 * slot + 1]
        if not (first or second):
            return at
        heights = second >> 26 & 15 | first >> 52 << 4
        founded = word(0)
        for suit in range(4):
            for height in range(number(heights >> 4 * suit & 15)):
                founded |= bit(height + 13 * ((height + suit) % 2) + 26 * (suit // 2))
        bottoms, packed = word(0), second >> 30 & 0xFFFFFF
        while packed:
            bottoms |= bit(number(packed & 63) - 1)
            packed >>= 6
        reach = number(second >> 56)
        for remainder in range(1, 3):
            half = reach >> 4 * (remainder - 1) & 15
            if not self.uses_reach and remainder == 1:
                waste = reach
            elif self.uses_reach and self.redeals and half:
                waste = 3 * (15 - half) + remainder
            elif remainder == 1 and not (self.redeals and reach):
                waste = 0 if self.redeals else 63 - reach
            else:
                continue
            records[at] = first & (bit(52) - 1)
            records[at + 1] = founded
            records[at + 2] = bottoms
            records[at + 3] = second & (bit(26) - 1) | word(waste) << 32
            at += 4
        return at
