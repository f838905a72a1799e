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
    from cardproof.solver.pairs.packing import (
        ALL,
        BASES,
        BOTTOMS,
        CARD_BITS,
        CARDS,
        CLUBS,
        DETAILS,
        FOUNDED,
        HALF_BITS,
        HEIGHT_BITS,
        HIGH_HALF,
        KEY_BOTTOMS,
        KEY_FIRST_HEIGHT,
        KEY_REACH,
        KEY_REMAINDER,
        LOW_HALF,
        MOST_TALON,
        PAIRS,
        RECORD_WASTE,
        SLOT_WORDS,
        SUITS,
        TABLEAU,
        WASTES_PER_SLOT,
        WHOLE_REACH,
        all_heights,
        crossed_pairs,
        details_of,
        foundation_height,
        waste_size,
    )
    from cardproof.solver.search.game import Table
    from cardproof.solver.search.intrinsics import bit, lowest, mix, number, prefetch, word
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS


class PairsTable(Table):
    def __init__(self, words: memoryview, draw: int, redeals: bool, uses_reach: bool) -> None:
        Table.__init__(self, words, SLOT_WORDS)
        if not cython.compiled:
            self.firsts, self.seconds = [0] * MOST_RESULTS, [0] * MOST_RESULTS
            self.reaches, self.homes = [0] * MOST_RESULTS, [0] * MOST_RESULTS
            self.key_of, self.reach_of = [0] * (MOST_TALON + 1), [0] * (MOST_TALON + 1)
        self.redeals, self.uses_reach = redeals, uses_reach
        self.key_bits = bit(KEY_REACH) - 1 if uses_reach else bit(KEY_REACH + CARD_BITS) - 1
        for waste in range(number(MOST_TALON + 1)):
            if not uses_reach:
                self.key_of[waste] = word(waste) << KEY_REACH
            elif not redeals:
                self.key_of[waste] = word(waste % number(draw)) << KEY_REMAINDER
                self.reach_of[waste] = WHOLE_REACH - word(waste)
            elif waste % number(draw):
                half = HALF_BITS * word(waste % 3 - 1)
                self.reach_of[waste] = (LOW_HALF - word(waste // 3)) << half

    def prepare(self, index: int, tableau: int, founded: int, bottoms: int, details: int) -> None:
        listed = word(0)
        while bottoms:
            listed = listed << CARD_BITS | word(lowest(bottoms) + 1)
            bottoms &= bottoms - 1
        heights, waste = all_heights(details), waste_size(details)
        first = tableau | heights >> HEIGHT_BITS << CARDS
        second = crossed_pairs(details) | listed << KEY_BOTTOMS
        second |= (heights & (bit(HEIGHT_BITS) - 1)) << KEY_FIRST_HEIGHT
        second |= self.key_of[waste]
        home = self._home(first, second)
        prefetch(self.words, SLOT_WORDS * home)
        self.firsts[index] = first
        self.seconds[index] = second
        self.reaches[index] = self.reach_of[waste]
        self.homes[index] = home

    def admit(self, index: int, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        first, second, reach = self.firsts[index], self.seconds[index], self.reaches[index]
        at = SLOT_WORDS * self._find(first, second, self.homes[index])
        stored = self.words[at + 1]
        if not (stored or self.words[at]):
            self.words[at] = first
            self.room -= 1
        else:
            known = (stored & ~self.key_bits) >> KEY_REACH
            reach = self._joined(reach, known)
            if reach == known:
                return False
        self.words[at + 1] = second | reach << KEY_REACH
        return True

    def has(self, index: int, tableau: int, founded: int, bottoms: int, details: int) -> bool:
        at = SLOT_WORDS * self._find(self.firsts[index], self.seconds[index], self.homes[index])
        stored = self.words[at + 1]
        known = (stored & ~self.key_bits) >> KEY_REACH
        return stored | self.words[at] != 0 and self._joined(self.reaches[index], known) == known

    def copy_from(self, old: "Table", start: int, stop: int) -> None:
        with cython.nogil:
            for source in range(start, stop):
                first, second = old.words[SLOT_WORDS * source], old.words[SLOT_WORDS * source + 1]
                if first or second:
                    key = second & self.key_bits
                    at = SLOT_WORDS * self._find(first, key, self._home(first, key))
                    self.words[at], self.words[at + 1] = first, second
                    self.room -= 1

    def count_records(self) -> int:
        """A slot makes two if both halves of its reach are set."""
        records = number(self.used)
        for slot in range(self.slots if self.uses_reach and self.redeals else 0):
            reach = self.words[SLOT_WORDS * slot + 1] >> KEY_REACH
            records += number(reach & LOW_HALF != 0) & number(reach & HIGH_HALF != 0)
        return records

    def export(self, start: int, stop: int, records: memoryview) -> int:
        """docs/programmers/formats.md lays out the records."""
        at = number(0)
        for slot in range(start, stop):
            first, second = self.words[SLOT_WORDS * slot], self.words[SLOT_WORDS * slot + 1]
            for half in range(number(WASTES_PER_SLOT if first or second else 0)):
                waste = self._waste_in(slot, half)
                if waste >= 0:
                    records[at + TABLEAU] = first & ALL
                    records[at + FOUNDED] = _founded_in(first, second)
                    records[at + BOTTOMS] = _bottoms_in(second)
                    records[at + DETAILS] = second & PAIRS | word(waste) << RECORD_WASTE
                    at += WORDS
        return at

    def _waste_in(self, slot: int, half: int) -> int:
        """The first or the second of the waste sizes that a used slot stands for, or -1."""
        reach = self.words[SLOT_WORDS * slot + 1] >> KEY_REACH
        if self.uses_reach and self.redeals and reach:
            part = reach >> HALF_BITS * word(half) & LOW_HALF
            return 3 * number(LOW_HALF - part) + half + 1 if part else -1
        if half:
            return -1
        return number(WHOLE_REACH - reach if self.uses_reach and not self.redeals else reach)

    def _joined(self, reach: int, known: int) -> int:
        if self.redeals:
            low = max(reach & LOW_HALF, known & LOW_HALF)
            return low | max(reach & HIGH_HALF, known & HIGH_HALF)
        return max(reach, known)

    def _home(self, first: int, second: int) -> int:
        return number((mix(first, second) >> 32) * word(self.slots) >> 32)

    def _find(self, first: int, second: int, slot: int) -> int:
        """The slot that holds this key, or the empty one where it belongs."""
        while True:
            stored_first = self.words[SLOT_WORDS * slot]
            stored_second = self.words[SLOT_WORDS * slot + 1] & self.key_bits
            if stored_first == first and stored_second == second:
                return slot
            if not (stored_first or stored_second):  # a key has a foundation card, so is never 0
                return slot
            slot = slot + 1 if slot + 1 < self.slots else 0


def _founded_in(first: int, second: int) -> int:
    heights = second >> KEY_FIRST_HEIGHT & (bit(HEIGHT_BITS) - 1) | first >> CARDS << HEIGHT_BITS
    founded = word(0)
    for suit in range(number(SUITS)):
        low_enough = BASES * (bit(foundation_height(details_of(0, heights, 0, 0), suit)) - 1)
        founded |= low_enough & CLUBS << word(suit % 2 + 26 * (suit // 2))
    return founded


def _bottoms_in(second: int) -> int:
    listed, bottoms = (second & (bit(KEY_REMAINDER) - 1)) >> KEY_BOTTOMS, word(0)
    while listed:
        bottoms |= bit(number(listed & (bit(CARD_BITS) - 1)) - 1)
        listed >>= CARD_BITS
    return bottoms
