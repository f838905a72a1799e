"""What a loss is about, as the plain numbers that proved code reads and `check` reports."""

from collections.abc import Sequence
from typing import Any

from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State, trusted_state
from cardproof.canfield.transition import Layout
from cardproof.cards import PACK, Rank

BUILDS: tuple[Any, ...] = ("alternate", "suit", "any")


class Table:
    """The spec's rules and table, and a bound. They may be any numbers: proved code checks them."""

    def __init__(self, numbers: Sequence[int], flags: Sequence[bool], *arrays: Sequence[int]):
        self.base, self.waste, self.redeals, self.at_most = numbers[:4]
        self.draw, self.passes, self.build, self.piles = numbers[4:8]
        self.reserve_size, self.fixed_base = numbers[8:]
        self.limits_passes, self.top_card_moves, self.any_run_moves, self.autofill = flags[:4]
        self.tableau_to_space, self.build_on_base, self.open_reserve, self.take_back = flags[4:]
        self._starts = tuple(arrays[0])  # of each zone, and of none, among the cards
        self._cards = tuple(arrays[1])
        self._zones = tuple(arrays[2])
        self._slots = tuple(arrays[3])

    def length(self, zone: int) -> int:
        return self._starts[zone + 1] - self._starts[zone] if 0 <= zone < 10 else 0

    def at(self, zone: int, slot: int) -> int:
        index = self._starts[zone] + slot if 0 <= zone < 10 else -1
        return self._cards[index] if 0 <= index < 52 else 0

    def zone(self, card: int) -> int:
        return self._zones[card] if 0 <= card < 52 else 0

    def slot(self, card: int) -> int:
        return self._slots[card] if 0 <= card < 52 else 0

    def as_state(self) -> State:
        """The position and the rules of a valid table."""
        tops: Any = "top-or-pile" if self.top_card_moves else "pile"
        rules = Rules(
            draw=self.draw,
            passes=self.passes if self.limits_passes else None,
            groups="any" if self.any_run_moves else tops,
            autofill=self.autofill,
            tableau_to_space=self.tableau_to_space,
            build_on_base=self.build_on_base,
            build=BUILDS[self.build],
            piles=self.piles,
            reserve_size=self.reserve_size,
            fixed_base=self.fixed_base or None,
            open_reserve=self.open_reserve,
            take_back=self.take_back,
        )
        reserve, talon, *piles = [
            tuple([PACK[self.at(zone, slot)] for slot in range(self.length(zone))])
            for zone in range(10)
        ]
        foundations, tableau = tuple(piles[4:]), tuple(piles[: self.piles])
        stock, waste = talon[self.waste :][::-1], talon[: self.waste]
        layout = Layout(Rank(self.base), foundations, tableau, reserve, stock, waste, self.redeals)
        return trusted_state(rules, layout)
