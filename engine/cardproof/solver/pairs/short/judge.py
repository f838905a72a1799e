"""How promising a position is for a short line. It affects a line's length, never a claim."""

from collections.abc import Sequence

import cython

from cardproof.solver.pairs.style import Taste

if not cython.compiled:
    from cardproof.solver.pairs.games import PairsGame, children, next_up, pile_starts, renamed
    from cardproof.solver.pairs.packing import (
        CARDS,
        FOUNDED,
        HIGHEST,
        MOST_RESERVE,
        PILES,
        SUITS,
        TABLEAU,
        crossed_pairs,
        foundation_height,
        reserve_size,
    )
    from cardproof.solver.search.intrinsics import count, lowest, number, word


class Judge:
    """`known` holds the positions of the best line so far."""

    def __init__(
        self, game: "PairsGame", taste: Taste, known: Sequence[Sequence[int]], blockers: list[int]
    ) -> None:
        if not cython.compiled:
            self.blockers_in, self.played_by = [0] * (MOST_RESERVE + 1), [0] * (CARDS + 1)
        self.game = game
        self.founded, self.reserve, self.blockers = taste.founded, taste.reserve, taste.blockers
        self.spaces, self.talon, self.piles_needed = taste.spaces, taste.talon, taste.piles_needed
        self.wraps, self.wrapped, self.deals = taste.wraps, taste.wrapped, taste.deals
        self.lowest_foundation, self.crowding = taste.lowest_foundation, taste.crowding
        self.bottom_gaps, self.reserve_gap = taste.bottom_gaps, taste.reserve_gap
        self.strays, self.detours = taste.strays, taste.detours
        self.burial, self.late_founded = taste.burial, taste.late_founded
        self.variants = taste.variants
        for size in range(len(blockers)):
            self.blockers_in[size] = blockers[size]
        self.placed = 0
        for position in known:
            self.placed |= word(position[TABLEAU])
            played = word(position[TABLEAU]) | word(position[FOUNDED])
            for cards in range(count(played), CARDS + 1):
                self.played_by[cards] = played

    def score(self, tableau: int, founded: int, bottoms: int, details: int, deals: int) -> int:
        reserve, played = reserve_size(details), tableau | founded
        least = foundation_height(details, 0)
        for suit in range(1, number(SUITS)):
            least = min(least, foundation_height(details, suit))
        score = (
            self.founded * count(founded)
            + self.reserve * reserve
            + self.blockers * self.blockers_in[reserve]
            + self.spaces * (PILES - count(bottoms))
            + self.talon * count(self.game.dealt & ~played)
            + self.piles_needed * count(pile_starts(tableau, self.game.buildable))
            + self.lowest_foundation * least
            + self.bottom_gaps * self._gaps(bottoms, details)
            + self.reserve_gap * self._gaps(self.game.reserve_top[reserve], details)
            + self.deals * deals
            + self.strays * count(played & ~self.played_by[count(played)])
            + self.detours * count(tableau & ~self.placed)
        )
        if not reserve:
            score += self.late_founded * count(founded)
        built = tableau & ~bottoms
        if built & HIGHEST:
            over_next = renamed(children(next_up(founded) & tableau), crossed_pairs(details))
            score += (
                self.wraps * count(built & HIGHEST)
                + self.wrapped * self._height_from(HIGHEST, built, details)
                + self.burial * self._height_from(over_next, built, details)
            )
        return score

    def _height_from(self, cards: int, built: int, details: int) -> int:
        """How many of the `built` cards are among `cards`, or lie above one that is."""
        level, found = cards & built, word(0)
        while level:
            found |= level
            level = renamed(children(level), crossed_pairs(details)) & built & ~found
        return count(found)

    def _gaps(self, cards: int, details: int) -> int:
        """How far the cards are from their foundations, in all."""
        total = number(0)
        while cards:
            card = word(lowest(cards))
            cards &= cards - 1
            suit = number(card % 2 + card // 26 * 2)
            total += number(card % 13) - foundation_height(details, suit)
        return total
