"""One hand, in whole numbers.

Once the player must choose, three more cards settle the hand: the face-down one and a draw for each
side. So what a choice is worth is a sum over triples of values: the ways to deal the triple from
the unseen cards, times what it pays. What it pays is the same for every pack, and is tabled once.
"""

from collections.abc import Sequence
from itertools import combinations_with_replacement, permutations, product

import cython

from cardproof.burt.transition import Outcome, computer_draws, last_digit, outcome_of

if not cython.compiled:
    from cardproof.burt.kernel.packing import CELLS, TRIPLES, VALUES

_PAYS = {Outcome.WIN: 1, Outcome.PUSH: 0, Outcome.LOSE: -1}


def _payoff(player: int, computer: int, next_value: int) -> int:
    if computer_draws(player, computer):
        computer = last_digit(computer + next_value)
    return _PAYS[outcome_of(player, computer)]


class Weigher:
    """Holds the tables, and the stock in hand. Each user of it needs its own `copy`."""

    def __init__(self) -> None:
        if not cython.compiled:
            self.left, self.ways = [0] * VALUES, [0] * TRIPLES
            self.stand_parts, self.gain_parts = [0] * 4, [0] * 4
            self.standing, self.gaining = [0] * (CELLS * TRIPLES), [0] * (CELLS * TRIPLES)

    def fill(self) -> None:
        """Table what standing pays, and what drawing adds."""
        pays = [_payoff(*each) for each in product(range(VALUES), repeat=3)]
        for triple, values in enumerate(combinations_with_replacement(range(VALUES), 3)):
            for hidden, second, third in set(permutations(values)):
                for cell in range(CELLS):
                    player, computer = cell // VALUES, (cell + hidden) % VALUES
                    final = (player + second) % VALUES
                    stand = pays[(player * VALUES + computer) * VALUES + second]
                    draw = pays[(final * VALUES + computer) * VALUES + third]
                    self.standing[cell * TRIPLES + triple] += stand
                    self.gaining[cell * TRIPLES + triple] += draw - stand

    def follow(self, total: int, upcard: int, draws: bool) -> None:
        """Fix one choice, whatever the cards: to draw is made to gain always, or never."""
        cell = total * VALUES + upcard
        for at in range(cell * TRIPLES, (cell + 1) * TRIPLES):
            if draws:
                self.standing[at] += self.gaining[at] - 1
            self.gaining[at] = draws

    def copy(self) -> "Weigher":
        twin = Weigher()
        for at in range(CELLS * TRIPLES):
            twin.standing[at], twin.gaining[at] = self.standing[at], self.gaining[at]
        return twin

    def edge(self, stock: Sequence[int]) -> int:
        """The gain for each $1, summed over every ordered deal of six cards."""
        self.load(stock)
        total = 0
        for low in range(VALUES):
            low_ways = self._take(low)
            for middle in range(low, VALUES):
                middle_ways = low_ways * self._take(middle)
                for high in range(middle, VALUES):
                    ways = middle_ways * self._take(high)
                    if ways:
                        total += ways * self._worth_of_showing(low, middle, high)
                    self.left[high] += 1
                self.left[middle] += 1
            self.left[low] += 1
        return total

    def should_draw(self, unseen: Sequence[int], total: int, upcard: int) -> bool:
        self.load(unseen)
        return self.draws(total * VALUES + upcard)

    def load(self, stock: Sequence[int]) -> None:
        for value in range(VALUES):
            self.left[value] = stock[value]

    def draws(self, cell: int) -> bool:
        self.count_ways()
        return self._gain(cell, 0, TRIPLES) > 0

    def count_ways(self) -> None:
        """For each triple, the ways to deal it from `left` in one given order."""
        triple = 0
        for low in range(VALUES):
            for middle in range(low, VALUES):
                spare = self.left[middle] - (middle == low)
                ways = self.left[low] * spare
                self.ways[triple] = ways * (spare - 1)
                for high in range(middle + 1, VALUES):
                    self.ways[triple + high - middle] = ways * self.left[high]
                triple += VALUES - middle

    def split_by_tens(self, cell: int) -> None:
        """`_stand` and `_gain`, over the triples with 0, 1, 2 and 3 tens, which come last first."""
        self.stand_parts[0] = self._stand(cell, 55, TRIPLES)
        self.stand_parts[1] = self._stand(cell, 10, 55)
        self.stand_parts[2] = self._stand(cell, 1, 10)
        self.stand_parts[3] = self._stand(cell, 0, 1)
        self.gain_parts[0] = self._gain(cell, 55, TRIPLES)
        self.gain_parts[1] = self._gain(cell, 10, 55)
        self.gain_parts[2] = self._gain(cell, 1, 10)
        self.gain_parts[3] = self._gain(cell, 0, 1)

    def _stand(self, cell: int, first: int, stop: int) -> int:
        """What standing pays, over these triples."""
        total = 0
        for triple in range(first, stop):
            total += self.standing[cell * TRIPLES + triple] * self.ways[triple]
        return total

    def _gain(self, cell: int, first: int, stop: int) -> int:
        """What drawing adds to that."""
        total = 0
        for triple in range(first, stop):
            total += self.gaining[cell * TRIPLES + triple] * self.ways[triple]
        return total

    def _take(self, value: int) -> int:
        self.left[value] -= 1
        return self.left[value] + 1

    def _worth_of_showing(self, low: int, middle: int, high: int) -> int:
        """Over every order of the three cards that are face up."""
        self.count_ways()
        worth = self._best(middle, high, low)
        if middle != low:
            worth += self._best(low, high, middle)
        if high != middle:
            worth += self._best(low, middle, high)
        return worth

    def _best(self, first: int, second: int, upcard: int) -> int:
        cell = (first + second) % VALUES * VALUES + upcard
        best = self._stand(cell, 0, TRIPLES) + max(self._gain(cell, 0, TRIPLES), 0)
        return best if first == second else 2 * best
