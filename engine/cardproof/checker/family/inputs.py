"""Holds the start of a loss for proved code, which checks every value against the `Table`."""

from collections.abc import Sequence
from typing import Any


class Start:
    def __init__(self, values: Sequence[Any], *arrays: Sequence[int]) -> None:
        self.tableau, self.founded, self.bottoms, self.low, self.high, self.bases = values[:6]
        self.piles, self.up, self.reserve, self.talon, self.waste, self.redeals = values[6:12]
        self.at_most, self.draw, self.most_piles, self.passes, self.limits_passes = values[12:17]
        self.moves_runs, self.moves_tops, self.autofill, self.build_on_base = values[17:21]
        self.tableau_to_space, self.alternates, self.follows_suit = values[21:]
        self._reserve = tuple(arrays[0])
        self._reserves = tuple(arrays[1])
        self._talon = tuple(arrays[2])
        self._talons = tuple(arrays[3])

    def reserve_card(self, slot: int) -> int:
        return self._reserve[slot if 0 <= slot <= 15 else 0]

    def reserve_bottom(self, count: int) -> int:
        """That many cards from the bottom of the reserve."""
        return self._reserves[count if 0 <= count <= 15 else 0]

    def talon_card(self, slot: int) -> int:
        return self._talon[slot if 0 <= slot <= 38 else 0]

    def talon_before(self, slot: int) -> int:
        return self._talons[slot if 0 <= slot <= 38 else 0]
