"""Holds the start of a loss for proved code, which checks every value against the `Table`."""

from collections.abc import Sequence


class Start:
    def __init__(self, numbers: Sequence[int], flags: Sequence[bool], *arrays: Sequence[int]):
        self.tableau, self.founded, self.bottoms, self.low, self.high, self.bases = numbers[:6]
        self.piles, self.up, self.reserve, self.talon, self.waste, self.redeals = numbers[6:12]
        self.at_most, self.draw, self.most_piles, self.passes = numbers[12:]
        self.limits_passes, self.moves_runs, self.moves_tops, self.autofill = flags[:4]
        self.build_on_base, self.tableau_to_space, self.take_back = flags[4:7]
        self.alternates, self.follows_suit = flags[7:]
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
        return self._talon[slot if 0 <= slot <= 44 else 0]

    def talon_before(self, slot: int) -> int:
        return self._talons[slot if 0 <= slot <= 44 else 0]
