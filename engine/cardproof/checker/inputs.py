"""Holds the start of a loss for proved code, which checks every value against the `Table`."""

from typing import Any


class Start:
    """That of one level. All share `common`, and the last is its own `coarser`."""

    def __init__(self, common: tuple[Any, ...], levels: tuple[tuple[Any, ...], ...]) -> None:
        common, own = tuple(common), levels[0]
        self._reserves = tuple(common[0])
        self._talons = tuple(common[1])
        self.tableau, self.founded, self.bottoms, self.across, self.reserve = common[2:7]
        self.waste, self.at_most, self.draw, self.redeals, self.autofill = common[7:12]
        self.build_on_base, self.moves_runs, self.moves_tops, self.tableau_to_space = common[12:]
        self.dealt_size, self.dealt, self.free, self.forgets_layout, self.uses_reach = own[:5]
        self.plays_safe, self.plays_wider, self.stops_at_empty_reserve = own[5:8]
        self.digs, self.finds_knots = own[8:]
        self.looks_ahead = len(levels) > 1
        self.coarser: Start = Start(common, levels[1:]) if self.looks_ahead else self

    def reserve_bottom(self, count: int) -> Any:
        """That many cards from the bottom of the reserve."""
        return self._reserves[count if 0 <= count <= 13 else 0]

    def talon_before(self, slot: int) -> Any:
        return self._talons[slot if 0 <= slot <= 34 else 0]
