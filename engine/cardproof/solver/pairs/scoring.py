"""How promising a position looks. Scores only order the hunts; no verdict rests on them."""

from collections.abc import Sequence

import cython

from cardproof.solver.pairs.style import Weights

if not cython.compiled:
    from cardproof.solver.pairs.games import PairsGame, pile_starts
    from cardproof.solver.pairs.packing import (
        CARDS,
        HIGHEST,
        MOST_TALON,
        PILES,
        SUITS,
        foundation_height,
        reserve_size,
        waste_size,
    )
    from cardproof.solver.search.intrinsics import bit, count, number, word


def _lowest_height(details: int) -> int:
    lowest = foundation_height(details, 0)
    for suit in range(1, number(SUITS)):
        lowest = min(lowest, foundation_height(details, suit))
    return lowest


class Scorer:
    def __init__(self, game: "PairsGame", talon: Sequence[int], weights: Weights) -> None:
        if not cython.compiled:
            self.order, self.lower_in_suit = [0] * MOST_TALON, [0] * CARDS
        self.game, self.wraps = game, weights.wraps
        self.founded, self.reserve, self.spaces = weights.founded, weights.reserve, weights.spaces
        self.talon, self.piles_needed = weights.talon, weights.piles_needed
        self.waste, self.lowest_foundation = weights.waste, weights.lowest_foundation
        self.waste_over_lower, self.waste_lowness = weights.waste_over_lower, weights.waste_lowness
        for index in range(len(talon)):
            self.order[index] = talon[index]
        for card in range(number(CARDS)):
            for drop in range(1, card % 13 + 1):
                self.lower_in_suit[card] |= bit(card // 26 * 26 + (card + 12 * drop) % 26)

    def score(self, tableau: int, founded: int, bottoms: int, details: int) -> int:
        talon = self.game.dealt & ~(tableau | founded)
        piles = count(pile_starts(tableau, self.game.buildable))
        lowest = _lowest_height(details) if self.lowest_foundation else 0
        wraps = count(HIGHEST & tableau & ~bottoms)
        # With redeals, an empty reserve nearly always wins. What is left is to do it in few moves.
        is_endgame = self.game.redeals and reserve_size(details) == 0
        return (
            (30 * count(founded) - 60 * wraps if is_endgame else 0)
            + (max(self.founded, 0) if is_endgame else self.founded) * count(founded)
            + self.reserve * reserve_size(details)
            + self.spaces * (PILES - (count(bottoms) if bottoms else piles))
            + self.talon * count(talon)
            + self.piles_needed * piles
            + self.wraps * wraps
            + self.lowest_foundation * lowest
            + (self._score_waste(talon, waste_size(details)) if self.waste else 0)
        )

    def _score_waste(self, talon: int, size: int) -> int:
        score, under, index = self.waste * size, word(0), number(0)
        while size:
            card = self.order[index]
            index += 1
            if talon & bit(card):
                size -= 1
                score += self.waste_lowness * (12 - card % 13)
                if under & self.lower_in_suit[card]:
                    score += self.waste_over_lower
                under |= bit(card)
        return score
