"""How promising a position looks. Scores only order the hunts; no verdict rests on them."""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.kernel.games import Game, pile_starts
    from cardproof.solver.kernel.intrinsics import bit, count, lowest, number, word


class Scorer:
    def __init__(self, game: "Game", talon: Sequence[int], weights: Sequence[int]) -> None:
        if not cython.compiled:
            self.weights, self.order, self.lower_in_suit = [0] * 32, [0] * 34, [0] * 52
        self.game, self.size = game, len(talon)
        for index in range(len(weights)):
            self.weights[index] = weights[index]
        for index in range(len(talon)):
            self.order[index] = talon[index]
        for card in range(52):
            below = card
            for _ in range(card % 13):
                below = below // 26 * 26 + (below + 12) % 26
                self.lower_in_suit[card] |= bit(below)

    def score(self, tableau: int, founded: int, bottoms: int, rest: int) -> int:
        talon = self.game.dealt & ~(tableau | founded)
        piles = count(pile_starts(tableau, self.game.buildable))
        score = (
            self.weights[0] * count(founded)
            + self.weights[1] * number(rest >> 42 & 15)
            + self.weights[2] * (4 - (count(bottoms) if bottoms else piles))
            + self.weights[3] * count(talon)
            + self.weights[4] * piles
        )
        if not self.weights[5]:
            return score
        waste = number(rest >> 46 & 63)
        score += self.weights[5] * waste
        score += self.weights[6] * number(
            min(rest >> 26 & 15, rest >> 30 & 15, rest >> 34 & 15, rest >> 38 & 15)
        )
        under = word(0)
        for index in range(self.size):
            card = self.order[index]
            if not waste:
                break
            if talon & bit(card):
                waste -= 1
                score += self.weights[7] * (under & self.lower_in_suit[card] != 0)
                score += self.weights[8] * (12 - card % 13)
                under |= bit(card)
        return score
