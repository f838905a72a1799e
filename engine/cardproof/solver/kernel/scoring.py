"""How promising a position looks. Scores only order the hunts; no verdict rests on them."""

from collections.abc import Sequence

import cython

from cardproof.solver.kernel.style import Weights

if not cython.compiled:
    from cardproof.solver.kernel.games import HIGHEST, Game, pile_starts
    from cardproof.solver.kernel.intrinsics import bit, count, number, word


class Scorer:
    def __init__(self, game: "Game", talon: Sequence[int], weights: Weights) -> None:
        if not cython.compiled:
            self.order, self.lower_in_suit = [0] * 34, [0] * 52
        self.game, self.wraps = game, weights.wraps
        self.founded, self.reserve, self.spaces = weights.founded, weights.reserve, weights.spaces
        self.talon, self.piles_needed = weights.talon, weights.piles_needed
        self.waste, self.lowest_foundation = weights.waste, weights.lowest_foundation
        self.waste_over_lower, self.waste_lowness = weights.waste_over_lower, weights.waste_lowness
        for index in range(len(talon)):
            self.order[index] = talon[index]
        for card in range(52):
            for drop in range(1, card % 13 + 1):
                self.lower_in_suit[card] |= bit(card // 26 * 26 + (card + 12 * drop) % 26)

    def score(self, tableau: int, founded: int, bottoms: int, rest: int) -> int:
        talon = self.game.dealt & ~(tableau | founded)
        piles = count(pile_starts(tableau, self.game.buildable))
        lowest = min(rest >> 26 & 15, rest >> 30 & 15, rest >> 34 & 15, rest >> 38 & 15)
        wraps = count(HIGHEST & tableau & ~bottoms)
        # With redeals, an empty reserve nearly always wins. What is left is to do it in few moves.
        is_endgame = self.game.redeals and rest >> 42 & 15 == 0
        return (
            (30 * count(founded) - 60 * wraps if is_endgame else 0)
            + self.founded * count(founded)
            + self.reserve * number(rest >> 42 & 15)
            + self.spaces * (4 - (count(bottoms) if bottoms else piles))
            + self.talon * count(talon)
            + self.piles_needed * piles
            + self.wraps * wraps
            + self.lowest_foundation * number(lowest)
            + (self._score_waste(talon, number(rest >> 46 & 63)) if self.waste else 0)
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
