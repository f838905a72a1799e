"""In a single pass: whether the waste and the reserve could still be dug out within four piles.

docs/researchers/games.md defines the test, under `digging`, and argues that it loses no win.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.pairs.packing import (
        ALL,
        CARDS,
        DIGGING_ANSWERS,
        MOST_RESERVE,
        MOST_TALON,
        PAIRS,
        PILES,
    )
    from cardproof.solver.search.intrinsics import bit, count, mix, number, word


def run_ends(allowed: int, needed: int) -> int:
    """One bit for each run of `allowed` pairs, round the cycle, that holds a `needed` pair."""
    laps = allowed | allowed << 26
    return (laps + (needed | needed << 26) & ~laps) >> 26 & PAIRS


def fewest_piles(allowed: int, needed: int) -> int:
    """The fewest piles that hold the `needed` tally of cards, within the `allowed` tally."""
    singles = run_ends(allowed & PAIRS, needed & PAIRS)
    return count(singles | run_ends(allowed >> 26, needed >> 26) << 26)


def can_place(allowed: int, needed: int, card: int) -> bool:
    """Whether four such piles can have an uncovered parent for `card`, which is not yet allowed."""
    pair = (card | card >> 26) & PAIRS
    parent = (pair << 1 | pair >> 25) & PAIRS
    if (
        parent & allowed
        and not pair & needed
        and fewest_piles(allowed & ~pair, needed | parent) <= PILES
    ):
        return True
    return (
        parent << 26 & allowed != 0
        and fewest_piles(allowed, needed | parent | parent << 26) <= PILES
    )


class Digger:
    """Holds, for each size of each of the three piles, its cards and the cards that they block."""

    def __init__(self, reserve: Sequence[int], talon: Sequence[int]) -> None:
        if not cython.compiled:
            self.questions, self.answers = [0] * DIGGING_ANSWERS, [0] * DIGGING_ANSWERS
            self.higher, self.talon = [0] * CARDS, [0] * MOST_TALON
            self.waste, self.waste_blocks = [0] * (MOST_TALON + 1), [0] * (MOST_TALON + 1)
            self.stock, self.stock_blocks = [0] * (MOST_TALON + 1), [0] * (MOST_TALON + 1)
            self.reserve, self.reserve_blocks = [0] * (MOST_RESERVE + 1), [0] * (MOST_RESERVE + 1)
        self.founded, self.talon_size = 0, len(talon)
        for card in range(number(CARDS)):
            for rise in range(1, 13 - card % 13):
                self.higher[card] |= bit(card // 26 * 26 + (card + 14 * rise) % 26)
        for index in range(len(talon)):
            self.talon[index] = talon[index]
        for index in range(len(reserve)):
            self.reserve[index + 1] = self.reserve[index] | bit(reserve[index])
            self.reserve_blocks[index + 1] = (
                self.reserve_blocks[index] | self.higher[reserve[index]]
            )

    def is_buried(self, played: int, founded: int, waste: int, reserve: int) -> bool:
        self.founded = founded
        index, stock = number(0), number(0)
        for size in range(waste):
            while played & bit(self.talon[index]):
                index += 1
            self.waste[size + 1] = self.waste[size] | bit(self.talon[index])
            self.waste_blocks[size + 1] = self.waste_blocks[size] | self.higher[self.talon[index]]
            index += 1
        for later in range(self.talon_size - 1, index - 1, -1):
            card = self.talon[later]
            if not played & bit(card):
                self.stock[stock + 1] = self.stock[stock] | bit(card)
                self.stock_blocks[stock + 1] = self.stock_blocks[stock] | self.higher[card]
                stock += 1
        return not self._can_dig(waste, reserve, stock)

    def _can_dig(self, waste: int, reserve: int, stock: int) -> bool:
        """The answers are kept under exact keys, since neighbouring positions ask the same."""
        if not (waste or reserve):
            return True
        key = self.waste[waste] | self.reserve[reserve] | self.stock[stock] | word(stock) << CARDS
        slot = number((mix(key, self.founded) >> 32) * DIGGING_ANSWERS >> 32)
        if self.questions[slot] == key and self.answers[slot] >> 1 == self.founded:
            return self.answers[slot] & 1 != 0
        answer = self._by_waste(waste, reserve, stock) or self._by_reserve(waste, reserve, stock)
        self.questions[slot] = key
        self.answers[slot] = self.founded << 1 | word(answer)
        return answer

    def _by_waste(self, waste: int, reserve: int, stock: int) -> bool:
        """Play the waste's top with as much of the stock undealt as allows it."""
        if not waste:
            return False
        card = self.waste[waste] ^ self.waste[waste - 1]
        hidden = self.waste[waste] | self.reserve[reserve]
        blocked = self.waste_blocks[waste] | self.reserve_blocks[reserve]
        for left in range(stock, -1, -1):
            if self._can_play(
                card, hidden | self.stock[left], blocked | self.stock_blocks[left], 0
            ):
                return self._can_dig(waste - 1, reserve, left)
        return False

    def _by_reserve(self, waste: int, reserve: int, stock: int) -> bool:
        """Play the reserve's top, at a time when any of the stock may have been played."""
        if not reserve:
            return False
        card = self.reserve[reserve] ^ self.reserve[reserve - 1]
        hidden = self.waste[waste] | self.reserve[reserve]
        blocked = self.waste_blocks[waste] | self.reserve_blocks[reserve]
        return self._can_play(card, hidden, blocked, self.stock[stock]) and self._can_dig(
            waste, reserve - 1, stock
        )

    def _can_play(self, card: int, hidden: int, blocked: int, unsure: int) -> bool:
        allowed = ALL & ~(hidden | self.founded)
        needed = blocked & ~(hidden | unsure)
        allowed = (allowed | allowed >> 26) & PAIRS | (allowed & allowed >> 26) << 26
        needed = (needed | needed >> 26) & PAIRS | (needed & needed >> 26) << 26
        piles = fewest_piles(allowed, needed)
        return piles < PILES or (
            piles == PILES and (not card & blocked or can_place(allowed, needed, card))
        )
