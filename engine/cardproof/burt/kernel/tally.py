"""Sums over a finished census, by the cards left and a running count."""

from array import array
from collections.abc import Sequence
from math import factorial, perm, prod

import cython

from cardproof.burt.odds import LONGEST_HAND

if not cython.compiled:
    from cardproof.burt.kernel.census import Census
    from cardproof.burt.kernel.packing import LANES, VALUES


class Tally:
    """Each sum is for one pack. An edge is a whole number of deals, so its sign is exact."""

    def __init__(self, census: "Census", pack: Sequence[int], tags: Sequence[int]) -> None:
        """A card that is dealt adds the tag of its value to the count."""
        size = sum(pack)
        self.census, self.tags = census, array("q", tags)
        self.lowest = sum(min(tag, 0) * count for tag, count in zip(tags, pack, strict=True))
        self.counts = sum(abs(tag) * count for tag, count in zip(tags, pack, strict=True)) + 1
        orders = prod(map(factorial, pack))
        self.sequences = array("d", [orders / perm(size, size - left) for left in range(size + 1)])
        self.deals = array("d", [perm(left, LONGEST_HAND) for left in range(size + 1)])
        self.favourable = array("d", [0]) * (size + 1)
        self.gain = array("d", [0]) * (size + 1)
        self.hands = array("d", [0]) * ((size + 1) * self.counts)
        self.net = array("d", [0]) * ((size + 1) * self.counts)
        self.has_edge = array("B", [0]) * (census.rows * LANES)
        for row in range(census.rows):
            self._add_row(row)

    def _add_row(self, row: int) -> None:
        others = self.census.enter(row)
        count = -self.lowest
        for value in range(1, VALUES):
            count += self.tags[value] * (self.census.full[value] - self.census.left[value])
        for tens in range(max(self.census.fewest - others, 0), self.census.full[0] + 1):
            place, left = row * LANES + tens, others + tens
            orders = self.census.orders * self.census.factorial[tens]
            chance = self.census.arrivals[place] * self.sequences[left] / orders
            deals_ahead = self.census.edges[place] * orders
            gain = chance * deals_ahead / self.deals[left]
            at = left * self.counts + count + self.tags[0] * (self.census.full[0] - tens)
            self.hands[at] += chance
            self.net[at] += gain
            if deals_ahead > 0.5:
                self.has_edge[place] = 1
                self.favourable[left] += chance
                self.gain[left] += gain
