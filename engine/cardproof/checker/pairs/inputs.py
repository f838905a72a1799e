"""Holds the start of a loss for proved code, which checks every value against the `Table`."""

import cython

Numbers = tuple[int, ...]
Values = tuple[Numbers, tuple[bool, ...]]


class Start:
    """That of one level. All levels share `common`, and the last is its own `coarser`."""

    def __init__(self, common: Values, levels: tuple[Values, ...], arrays: tuple[Numbers, ...]):
        self.tableau, self.founded, self.bottoms, self.across, self.reserve = common[0][:5]
        self.waste, self.at_most, self.draw = common[0][5:]
        self.redeals, self.autofill, self.build_on_base, self.tableau_to_space = common[1][:4]
        self.moves_runs, self.moves_tops = common[1][4:]
        self._reserves = arrays[0]
        self._talons = arrays[1]
        (self.dealt_size, self.dealt, self.free), switches = levels[0]
        self.forgets_layout, self.uses_reach, self.plays_safe, self.plays_wider = switches[:4]
        self.stops_at_empty_reserve, self.digs, self.finds_knots = switches[4:]
        self.looks_ahead = len(levels) > 1
        self.coarser: Start = Start(common, levels[1:], arrays) if self.looks_ahead else self

    if not cython.compiled:  # inputs.pxd has their twins, which are inlined

        def reserve_bottom(self, count: int) -> int:
            """That many cards from the bottom of the reserve."""
            return self._reserves[count if 0 <= count <= 13 else 0]

        def talon_before(self, slot: int) -> int:
            return self._talons[slot if 0 <= slot <= 34 else 0]
