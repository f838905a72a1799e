"""The moves of the exact game and of the two counted games. See docs/researchers/games.md."""

from collections.abc import Sequence

import cython

from cardproof.canfield.rules import Rules
from cardproof.certificate.records import Kind

if not cython.compiled:
    from cardproof.solver.search.game import Game, Table
    from cardproof.solver.search.intrinsics import bit, count, lowest, mix, number, word
    from cardproof.solver.search.packing import WORDS
    from cardproof.solver.suits.digging import Digger
    from cardproof.solver.suits.packing import (
        ALL,
        ANY_PILE,
        BASES,
        BUILT,
        CARD_NUMBERS,
        DETAILS,
        DIGGING_STATES,
        FOUNDATION,
        HIGH,
        HIGH_SUITS,
        LANE,
        LOW,
        MOST_RESERVE,
        MOST_TALON,
        MOVE_BITS,
        PACK,
        RANKS,
        SPACE,
        details_of,
        founded_count,
        move_target,
        moved_card,
        next_up,
        other_colour,
        piles_needed,
        rank_down,
        rank_up,
        ranks_of,
        redeals_made,
        reserve_size,
        tally,
        talon_size,
        twin_tally,
        waste_size,
        with_move,
        without_reserve_top,
    )
    from cardproof.solver.suits.table import SuitsTable


class SuitsGame(Game):
    """Dealing is not a move: any card that it can reach is played directly."""

    def __init__(
        self,
        rules: Rules,
        base: int,
        reserve: Sequence[int],
        talon: Sequence[int],
        *,
        plays_safe: bool,
        digger: "Digger | None",
    ) -> None:
        Game.__init__(self, PACK, 0, MOVE_BITS, lists_best_first=True)
        if not cython.compiled:
            self.reserve, self.talon = [0] * MOST_RESERVE, [0] * MOST_TALON
            self.parents, self.children = [0] * CARD_NUMBERS, [0] * CARD_NUMBERS
        self.base, self.plays_safe, self.digger = base, plays_safe, digger
        self.draw, self.passes, self.piles = rules.draw, rules.passes or 0, rules.piles
        self.autofill, self.tableau_to_space = rules.autofill, rules.tableau_to_space
        self.moves_tops, self.moves_runs = rules.groups != "pile", rules.groups == "any"
        self.take_back = rules.take_back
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

    def table_for(self, kind: int, words: memoryview) -> "SuitsTable":
        return SuitsTable(words, self.draw, self.passes, self.base, kind)

    def worth(self, built: int, low: int, high: int, details: int) -> int:
        return founded_count(built, high)

    def is_last_pass(self, details: int) -> bool:
        return redeals_made(details) + 1 == self.passes

    def is_buried(self, built: int, low: int, high: int, details: int) -> bool:
        if self.digger is None or not self.is_last_pass(details):
            return False
        return self.digger.is_buried(built, low, high, details)

    def _begin(self, built: int, low: int, high: int, details: int) -> None:
        self.built, self.low, self.high, self.details = built, low, high, details
        self.found, self.rising = 0, next_up(high & ~built)

    def _reserve_fills(self, details: int) -> bool:
        return self.autofill and reserve_size(details) > 0

    def _play_loose_cards(self, placeable: int) -> None:
        """The moves of the reserve's top and of the talon, of which `placeable` may be placed."""
        details, wanted = self.details, placeable | self.rising
        reserve, talon, waste = reserve_size(details), talon_size(details), waste_size(details)
        if reserve and bit(self.reserve[reserve - 1]) & wanted:
            self._play(self.reserve[reserve - 1], without_reserve_top(details))
        redeals, played, size = redeals_made(details), self.built | self.low | self.high, number(0)
        for slot in range(self.talon_slots):
            card = self.talon[slot]
            size += not played & bit(card)
            if bit(card) & wanted & ~played and (
                size == talon or (size >= waste and (size - waste) % self.draw == 0)
            ):
                self._play(card, details_of(size - 1, redeals, talon - 1, reserve))
        if self.is_last_pass(details):
            return
        redeals, size = redeals + 1 if self.passes else 0, 0
        for slot in range(self.talon_slots):
            card = self.talon[slot]
            size += not played & bit(card)
            if bit(card) & wanted & ~played and size % self.draw == 0:
                is_new = size < talon and (size < waste or waste % self.draw != 0)
                if is_new:
                    self._play(card, details_of(size - 1, redeals, talon - 1, reserve))

    def _take_back_cards(self) -> None:
        founded = self.high & ~self.built
        cards = founded & ~(founded >> 1) & ~BASES if self.take_back else word(0)
        while cards:
            self._play(lowest(cards), self.details)
            cards &= cards - 1

    def _play(self, card: int, details: int) -> None:
        """Each move of a card that has left the reserve, the talon or a foundation."""

    def _move_each(self, cards: int, target: int) -> None:
        while cards:
            self._add(lowest(cards), target, self.details)
            cards &= cards - 1

    def _add(self, card: int, target: int, details: int) -> None:
        moved = bit(card)
        built, low, high = self.built & ~moved, self.low & ~moved, self.high & ~moved
        if moved & self.low & ~self.built and self._reserve_fills(details):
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
        result = self.results[self.found]
        result[BUILT], result[LOW], result[HIGH] = built, low, high
        result[DETAILS] = with_move(details, card, target)
        self.found += 1


class ExactGame(SuitsGame):
    """Canfield with its piles unordered. It leaves digging to the hunts, which ask for it."""

    def new_table(self, words: memoryview) -> "SuitsTable":
        return self.table_for(Kind.EXACT, words)

    def follow(self, steps: Sequence[tuple[int, int]]) -> list[list[int]]:
        """The start and the position after each card and target, as far as those are legal."""
        line = [list(self.start)]
        for card, target in steps:
            index = self._index_of(line[len(line) - 1], card, target)
            if index < 0:
                break
            line.append([self.results[index][part] for part in range(number(WORDS))])
        return line

    def expand(self, built: int, low: int, high: int, details: int) -> int:
        self._begin(built, low, high, details)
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
            return self.found
        self._move_each(self.tops & self.rising, FOUNDATION)
        self._build_each(bottoms)
        self._play_loose_cards(ALL if self.has_space else rank_down(ranks_of(self.tops) * BASES))
        parts = built if self.moves_runs else built & self.tops if self.moves_tops else word(0)
        self._build_each(parts)
        if self.has_space and self.tableau_to_space:
            self._move_each(parts, SPACE)
        self._take_back_cards()
        return self.found

    def _index_of(self, position: Sequence[int], card: int, target: int) -> int:
        found = self.expand(position[BUILT], position[LOW], position[HIGH], position[DETAILS])
        for index in range(found):
            details = self.results[index][DETAILS]
            if moved_card(details) == card and move_target(details) == target:
                return index
        return -1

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

    def _play(self, card: int, details: int) -> None:
        if bit(card) & self.rising:
            self._add(card, FOUNDATION, details)
        targets = self.parents[card] & self.tops
        while targets:
            self._add(card, lowest(targets), details)
            targets &= targets - 1
        if self.has_space:
            self._add(card, SPACE, details)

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


class DivingGame(ExactGame):
    """It expands only so many positions that the counted game cannot tell apart."""

    def limit_layouts(self, most_layouts: int, counters: memoryview) -> None:
        self.most_layouts, self.counters = most_layouts, counters

    def skips(self, built: int, low: int, high: int, details: int) -> bool:
        key = mix(mix(built, low & ~built), high & ~built)
        slot = number((key >> 32) * word(len(self.counters)) >> 32)
        if self.counters[slot] >= self.most_layouts:
            return True
        self.counters[slot] += 1
        return False


class CountedGame(SuitsGame):
    """It forgets which card lies on which; and the bottoms too, unless the reserve fills spaces."""

    def new_table(self, words: memoryview) -> "SuitsTable":
        return self.table_for(self.kind(), words)

    def kind(self) -> Kind:
        return Kind.COUNTED

    def worth(self, built: int, low: int, high: int, details: int) -> int:
        """With nothing left to dig out, a win is so likely that it is not worth the search."""
        if self.goal == PACK and not (reserve_size(details) or talon_size(details)):
            return PACK
        return founded_count(built, high)

    def relax(self, built: int, low: int, high: int, details: int) -> None:
        result = self.results[0]
        result[BUILT], result[LOW], result[HIGH] = built, low & ~built, high & ~built
        result[DETAILS] = details
        self._forget_bottoms(1)

    def relax_start(self) -> None:
        """For a search of its own. A lookahead relaxes each position that it is asked about."""
        built, low, high, details = self.start
        self.relax(built, low, high, details)
        self.start = [self.results[0][part] for part in range(number(WORDS))]

    def expand(self, built: int, low: int, high: int, details: int) -> int:
        if self.is_buried(built, low, high, details):
            return 0
        self._begin(built, low, high, details)
        tableau, bottoms = built | low, low
        self._find_room(built, bottoms)
        self._move_each(tableau & self.rising & self.room, FOUNDATION)
        self._move_each(bottoms & self.placeable, ANY_PILE)
        self._play_loose_cards(self.placeable)
        self._take_back_cards()
        if bottoms:
            self._forget_bottoms(self.found)
        return self.found

    def list_failures(
        self, lost: "Table", failures: "Table", start: int, stop: int, part: int, parts: int
    ) -> int:
        """Dig again from each buried position in some slots. Returns the slot that it got to.

        Digging puts no card up, so parts that are cut by the foundations share no state.
        """
        for slot in range(start, stop):
            if failures.room < DIGGING_STATES:
                return slot
            at = WORDS * slot
            built, low, high = lost.words[at + BUILT], lost.words[at + LOW], lost.words[at + HIGH]
            details = lost.words[at + DETAILS]
            if not high or number(mix(high, 0) >> 32) % parts != part:
                continue
            if self.digger is not None and self.is_buried(built, low, high, details):
                self.digger.list_failures(failures, details)
        return stop

    def _find_room(self, built: int, bottoms: int) -> None:
        """Set the cards that may be uncovered, and those that may be placed."""
        tableau = built | bottoms
        self.room = ranks_of(tally(tableau) & ~rank_up(tally(built))) * BASES
        if not bottoms and piles_needed(tableau) < self.piles:
            self.room = ALL
        self.placeable = rank_down(self.room)

    def _play(self, card: int, details: int) -> None:
        if bit(card) & self.rising:
            self._add(card, FOUNDATION, details)
        if bit(card) & self.placeable:
            self._add(card, ANY_PILE, details)

    def _forget_bottoms(self, results: int) -> None:
        for index in range(results):
            result = self.results[index]
            if not self._reserve_fills(result[DETAILS]):
                result[BUILT], result[LOW] = result[BUILT] | result[LOW], 0


class TwinCountedGame(CountedGame):
    """It counts by rank and colour, so piles must build in alternate colours."""

    def kind(self) -> Kind:
        return Kind.TWINS

    def _find_room(self, built: int, bottoms: int) -> None:
        counts = twin_tally(built | bottoms)
        spare = counts & ~other_colour(rank_up(twin_tally(built)))
        self.room = spare | spare >> 32 | (spare & ~HIGH_SUITS) << 32
        if not bottoms and count(counts & ~other_colour(rank_down(counts))) < self.piles:
            self.room = ALL
        self.placeable = other_colour(rank_down(self.room))
