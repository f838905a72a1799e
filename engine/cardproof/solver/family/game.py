"""The moves of the exact game and of the counted game, which docs/family.md defines."""

from collections.abc import Sequence

import cython

from cardproof.canfield.rules import Rules

if not cython.compiled:
    from cardproof.solver.family.packing import (
        ALL,
        ANY_PILE,
        BASES,
        BUILT,
        CARD_NUMBERS,
        DETAILS,
        FOUNDATION,
        HIGH,
        LANE,
        LOW,
        MOST_RESERVE,
        MOST_RESULTS,
        MOST_TALON,
        RANKS,
        SPACE,
        WORDS,
        details_of,
        move_target,
        moved_card,
        next_up,
        piles_needed,
        rank_down,
        rank_up,
        ranks_of,
        redeals_made,
        reserve_size,
        tally,
        talon_size,
        waste_size,
        with_move,
        without_reserve_top,
    )
    from cardproof.solver.kernel.intrinsics import bit, count, lowest, number, word


class FamilyGame:
    """Dealing is not a move: any card that it can reach is played directly."""

    def __init__(
        self,
        rules: Rules,
        reserve: Sequence[int],
        talon: Sequence[int],
        *,
        is_counted: bool = False,
        plays_safe: bool = False,
    ) -> None:
        """`plays_safe` is not proved, so it is for hunts alone."""
        if not cython.compiled:
            self.results = [[0] * WORDS for _ in range(MOST_RESULTS)]
            self.reserve, self.talon = [0] * MOST_RESERVE, [0] * MOST_TALON
            self.parents, self.children = [0] * CARD_NUMBERS, [0] * CARD_NUMBERS
        self.is_counted, self.plays_safe = is_counted, plays_safe
        self.draw, self.passes, self.piles = rules.draw, rules.passes or 0, rules.piles
        self.autofill, self.tableau_to_space = rules.autofill, rules.tableau_to_space
        self.moves_tops, self.moves_runs = rules.groups != "pile", rules.groups == "any"
        self.reserve_slots, self.talon_slots = len(reserve), len(talon)
        for slot in range(self.reserve_slots):
            self.reserve[slot] = reserve[slot]
        for slot in range(self.talon_slots):
            self.talon[slot] = talon[slot]
        heights = number(RANKS if rules.build_on_base else RANKS - 1)
        for suit in range(number(4)):
            for other in range(number(4)):
                fits = {"alternate": suit % 2 != other % 2, "suit": suit == other, "any": True}
                for height in range(heights if fits[rules.build] else 0):
                    card, under = LANE * suit + height, LANE * other + (height + 1) % RANKS
                    self.parents[card] |= bit(under)
                    self.children[under] |= bit(card)

    def follow(self, start: Sequence[int], steps: Sequence[tuple[int, int]]) -> list[list[int]]:
        """The start and the position after each card and target, as far as those are legal."""
        line = [list(start)]
        for card, target in steps:
            index = self._index_of(line[len(line) - 1], card, target)
            if index < 0:
                break
            line.append([self.results[index][part] for part in range(number(WORDS))])
        return line

    def successors(self, position: Sequence[int]) -> list[list[int]]:
        found = self.expand(position[BUILT], position[LOW], position[HIGH], position[DETAILS])
        return [
            [self.results[index][part] for part in range(number(WORDS))] for index in range(found)
        ]

    def expand(self, built: int, low: int, high: int, details: int) -> int:
        """Put the result of each move in `results`, the most promising first, and count them."""
        self.built, self.low, self.high, self.details = built, low, high, details
        self.found, self.rising = 0, next_up(high & ~built)
        if self.is_counted:
            self._expand_counted()
        else:
            self._expand_exact()
        return self.found

    def keeps_bottoms(self, details: int) -> bool:
        """Whether the counted game does, as it must while the reserve fills spaces."""
        return self.autofill and reserve_size(details) > 0

    def is_last_pass(self, details: int) -> bool:
        return redeals_made(details) + 1 == self.passes

    def _index_of(self, position: Sequence[int], card: int, target: int) -> int:
        found = self.expand(position[BUILT], position[LOW], position[HIGH], position[DETAILS])
        for index in range(found):
            details = self.results[index][DETAILS]
            if moved_card(details) == card and move_target(details) == target:
                return index
        return -1

    def _expand_exact(self) -> None:
        built, low, high = self.built, self.low, self.high
        bottoms = low & ~built
        covered = (
            ranks_of(built & ~low & ~high)
            | ranks_of(built & low & ~high) << LANE
            | ranks_of(built & ~low & high) << 2 * LANE
            | ranks_of(built & low & high) << 3 * LANE
        )
        self.tops = (built | bottoms) & ~rank_up(covered)
        self.has_space = count(bottoms) < self.piles
        if self.plays_safe and self._plays_a_safe_card():
            return
        self._move_each(self.tops & self.rising, FOUNDATION)
        self._build_each(bottoms)
        self._play_loose_cards()
        parts = built if self.moves_runs else built & self.tops if self.moves_tops else word(0)
        self._build_each(parts)
        if self.has_space and self.tableau_to_space:
            self._move_each(parts, SPACE)

    def _expand_counted(self) -> None:
        tableau, bottoms = self.built | self.low, self.low
        room = ranks_of(tally(tableau) & ~rank_up(tally(self.built))) * BASES
        if not bottoms and piles_needed(tableau) < self.piles:
            room = ALL
        self.placeable = rank_down(room)
        self._move_each(tableau & self.rising & room, FOUNDATION)
        self._move_each(bottoms & self.placeable, ANY_PILE)
        self._play_loose_cards()

    def _plays_a_safe_card(self) -> bool:
        """A card is safe if all that could be built on it are up."""
        reserve = reserve_size(self.details)
        top = bit(self.reserve[reserve - 1]) if reserve else word(0)
        cards = (self.tops | top) & self.rising
        while cards:
            card = lowest(cards)
            if not self.children[card] & ~(self.high & ~self.built):
                details = without_reserve_top(self.details) if bit(card) == top else self.details
                self._add(card, FOUNDATION, details)
                return True
            cards &= cards - 1
        return False

    def _play_loose_cards(self) -> None:
        details = self.details
        reserve, talon, waste = reserve_size(details), talon_size(details), waste_size(details)
        if reserve:
            self._play(self.reserve[reserve - 1], without_reserve_top(details))
        redeals, played, size = redeals_made(details), self.built | self.low | self.high, number(0)
        for slot in range(self.talon_slots):
            if not played & bit(self.talon[slot]):
                size += 1
                if size == talon or (size >= waste and (size - waste) % self.draw == 0):
                    self._play(self.talon[slot], details_of(size - 1, redeals, talon - 1, reserve))
        if self.is_last_pass(details):
            return
        redeals, size = redeals + 1 if self.passes else 0, 0
        for slot in range(self.talon_slots):
            if not played & bit(self.talon[slot]):
                size += 1
                is_new = size < talon and (size < waste or waste % self.draw != 0)
                if is_new and size % self.draw == 0:
                    self._play(self.talon[slot], details_of(size - 1, redeals, talon - 1, reserve))

    def _play(self, card: int, details: int) -> None:
        """Each move of a card that has left the reserve or the talon."""
        if bit(card) & self.rising:
            self._add(card, FOUNDATION, details)
        if self.is_counted:
            if bit(card) & self.placeable:
                self._add(card, ANY_PILE, details)
            return
        targets = self.parents[card] & self.tops
        while targets:
            self._add(card, lowest(targets), details)
            targets &= targets - 1
        if self.has_space:
            self._add(card, SPACE, details)

    def _move_each(self, cards: int, target: int) -> None:
        while cards:
            self._add(lowest(cards), target, self.details)
            cards &= cards - 1

    def _build_each(self, cards: int) -> None:
        while cards:
            card = lowest(cards)
            targets = self.parents[card] & self.tops
            while targets:
                if not self._lies_under(card, lowest(targets)):
                    self._add(card, lowest(targets), self.details)
                targets &= targets - 1
            cards &= cards - 1

    def _lies_under(self, card: int, upper: int) -> bool:
        while upper != card and self.built & bit(upper):
            suit = number((self.low >> upper & 1) + 2 * (self.high >> upper & 1))
            upper = LANE * suit + (upper % LANE + 1) % RANKS
        return upper == card

    def _add(self, card: int, target: int, details: int) -> None:
        moved = bit(card)
        built, low, high = self.built & ~moved, self.low & ~moved, self.high & ~moved
        if moved & self.low & ~self.built and self.keeps_bottoms(details):
            details = without_reserve_top(details)
            low |= bit(self.reserve[reserve_size(details)])
        if target == FOUNDATION:
            high |= moved
        elif target == SPACE:
            low |= moved
        else:
            built |= moved
            low |= word(target // LANE % 2) << card
            high |= word(target // (2 * LANE)) << card
        if self.is_counted and not self.keeps_bottoms(details):
            built, low = built | low, word(0)
        self.results[self.found][BUILT] = built
        self.results[self.found][LOW] = low
        self.results[self.found][HIGH] = high
        self.results[self.found][DETAILS] = with_move(details, card, target)
        self.found += 1
