"""In the last pass: whether the waste and the reserve could still be dug out, counting by rank."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.search.game import Table
    from cardproof.solver.search.intrinsics import bit, count, mix, number, word
    from cardproof.solver.suits.packing import (
        ALL,
        BASES,
        DIGGING_ANSWERS,
        LANE,
        MOST_RESERVE,
        MOST_TALON,
        RANKS,
        higher_cards,
        rank_up,
        ranks_of,
        reserve_size,
        tally,
        talon_size,
        waste_size,
    )


def fewest_piles(allowed: int, needed: int) -> int:
    """For tallies: the runs of allowed heights, round the corner, that hold a needed one."""
    carried = allowed + needed
    return count((carried | allowed + (carried >> RANKS & BASES)) & ALL & ~allowed)


def can_build(allowed: int, needed: int, card: int, piles: int) -> bool:
    """Whether so many piles can hold more cards of the rank above a card than of its own."""
    capped, parent = ranks_of(card) * BASES, rank_up(ranks_of(card))
    for level in range(number(4)):
        needed |= parent << LANE * level
        fewer = allowed & ~(capped << LANE * level & ALL)
        if not needed & ~fewer and fewest_piles(fewer, needed) <= piles:
            return True
    return False


class Digger:
    """Holds the cards of each size of the waste, the reserve and the stock."""

    def __init__(self, piles: int, reserve: Sequence[int], talon: Sequence[int]) -> None:
        if not cython.compiled:
            self.questions, self.answers = [0] * DIGGING_ANSWERS, [0] * DIGGING_ANSWERS
            self.waste, self.stock = [0] * (MOST_TALON + 1), [0] * (MOST_TALON + 1)
            self.reserve, self.talon = [0] * (MOST_RESERVE + 1), [0] * MOST_TALON
        self.piles, self.talon_slots, self.founded = piles, len(talon), 0
        self.failures: Table | None = None
        for slot in range(number(len(reserve))):
            self.reserve[slot + 1] = self.reserve[slot] | bit(reserve[slot])
        for slot in range(self.talon_slots):
            self.talon[slot] = bit(talon[slot])

    def is_buried(self, built: int, low: int, high: int, details: int) -> bool:
        self.founded, played = high & ~built, built | low | high
        slot, stock = number(0), number(0)
        for size in range(waste_size(details)):
            while played & self.talon[slot]:
                slot += 1
            self.waste[size + 1] = self.waste[size] | self.talon[slot]
            slot += 1
        for later in range(self.talon_slots - 1, slot - 1, -1):
            if not played & self.talon[later]:
                self.stock[stock + 1] = self.stock[stock] | self.talon[later]
                stock += 1
        return not self._digs_out(waste_size(details), reserve_size(details), stock)

    def list_failures(self, failures: "Table", details: int) -> None:
        """For a certificate: add each state that digging from the last buried position reaches."""
        self.failures, waste = failures, waste_size(details)
        self._digs_out(waste, reserve_size(details), talon_size(details) - waste)
        self.failures = None

    def _digs_out(self, waste: int, reserve: int, stock: int) -> bool:
        """The answers are kept under exact keys, since neighbouring positions ask the same."""
        if not (waste or reserve):
            return True
        hidden = self.waste[waste] | self.reserve[reserve]
        if self.failures is not None:
            self.failures.prepare(0, hidden, self.stock[stock], self.founded, 0)
            if self.failures.admit(0, hidden, self.stock[stock], self.founded, 0):
                self._by_waste(waste, reserve, stock)
                self._by_reserve(waste, reserve, stock)
            return False
        # The bits between the lanes are spare, so they take the stock's size and the answer.
        key = hidden | self.stock[stock] | word(stock % 8) << RANKS | word(stock // 8) << 61
        slot = number((mix(key, self.founded) >> 32) * DIGGING_ANSWERS >> 32)
        if self.questions[slot] == key and self.answers[slot] & ALL == self.founded:
            return self.answers[slot] != self.founded
        answer = self._by_waste(waste, reserve, stock) or self._by_reserve(waste, reserve, stock)
        self.questions[slot], self.answers[slot] = key, self.founded | word(answer) << RANKS
        return answer

    def _by_waste(self, waste: int, reserve: int, stock: int) -> bool:
        """Play the waste's top with as much of the stock undealt as allows it."""
        if not waste:
            return False
        card, hidden = self.waste[waste] ^ self.waste[waste - 1], self.waste[waste]
        hidden |= self.reserve[reserve]
        for left in range(stock, -1, -1):
            if self._can_play(card, hidden | self.stock[left], 0):
                return self._digs_out(waste - 1, reserve, left)
        return False

    def _by_reserve(self, waste: int, reserve: int, stock: int) -> bool:
        """Play the reserve's top, at a time when any of the stock may have been played."""
        if not reserve:
            return False
        card = self.reserve[reserve] ^ self.reserve[reserve - 1]
        hidden = self.waste[waste] | self.reserve[reserve]
        return self._can_play(card, hidden, self.stock[stock]) and self._digs_out(
            waste, reserve - 1, stock
        )

    def _can_play(self, card: int, hidden: int, unsure: int) -> bool:
        blocked = higher_cards(hidden)
        allowed = tally(ALL & ~(hidden | self.founded))
        needed = tally(blocked & ~(hidden | unsure))
        piles = fewest_piles(allowed, needed)
        if piles != self.piles:
            return piles < self.piles
        return not card & blocked or can_build(allowed, needed, card, piles)
