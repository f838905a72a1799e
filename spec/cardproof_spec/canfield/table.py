"""Where the cards lie: ten zones, each a row of slots counted from the bottom."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from cardproof_spec.canfield.cards import height, rank, suit
from cardproof_spec.logic import And, Between, Bool, If, Int

RESERVE: Final = 0
TALON: Final = 1
"""The waste from its bottom, and then the stock in the order that it will be turned."""
TABLEAU: Final = range(2, 6)
FOUNDATIONS: Final = range(6, 10)
ZONES: Final = range(10)

_NOTHING: Final = -1

Place = tuple[Int, Int]
"""A zone and a slot in it."""


def is_zone(zone: Int) -> Bool:
    return Between(ZONES[0], zone, ZONES[-1])


def is_tableau(zone: Int) -> Bool:
    return Between(TABLEAU[0], zone, TABLEAU[-1])


def is_foundation(zone: Int) -> Bool:
    return Between(FOUNDATIONS[0], zone, FOUNDATIONS[-1])


def foundation_of(some_suit: Int) -> Int:
    return FOUNDATIONS[0] + some_suit


@dataclass(frozen=True, kw_only=True)
class Table:
    base: Int
    waste: Int
    """How many of the talon's cards are in the waste."""
    redeals: Int = 0
    """How many have been made. They are counted only where passes are limited."""
    length: Callable[[Int], Int]
    at: Callable[[Int, Int], Int]
    """The card in a slot. It means nothing for a slot that is not filled."""
    place: Callable[[Int], Place]
    """The inverse of `at`."""

    @property
    def stock(self) -> Int:
        return self.length(TALON) - self.waste

    def is_filled(self, zone: Int, slot: Int) -> Bool:
        return And(is_zone(zone), slot >= 0, slot < self.length(zone))

    def top(self, zone: Int) -> Int:
        return self.at(zone, self.length(zone) - 1)

    def home(self, card: Int) -> Place:
        """The foundation slot that only this card can fill."""
        return foundation_of(suit(card)), height(rank(card), self.base)

    def is_on_top(self, card: Int) -> Bool:
        """Nothing lies on the card; in the talon, it is the top of the waste."""
        zone, slot = self.place(card)
        return slot == If(zone == TALON, self.waste, self.length(zone)) - 1


def transfer(table: Table, source: Int, first: Int, count: Int, target: Int) -> Table:
    """Lift `count` cards, from slot `first` up, close the gap, and lay them on another zone."""
    landing = table.length(target)

    def length(zone: Int) -> Int:
        return table.length(zone) + If(zone == target, count, 0) - If(zone == source, count, 0)

    def at(zone: Int, slot: Int) -> Int:
        arrived = And(zone == target, slot >= landing)
        slid = And(zone == source, slot >= first)
        return table.at(
            If(arrived, source, zone),
            If(arrived, first + slot - landing, If(slid, slot + count, slot)),
        )

    def place(card: Int) -> Place:
        zone, slot = table.place(card)
        lifted = And(zone == source, slot >= first, slot < first + count)
        slid = And(zone == source, slot >= first + count)
        return (
            If(lifted, target, zone),
            If(lifted, landing + slot - first, If(slid, slot - count, slot)),
        )

    waste = table.waste - If(source == TALON, count, 0)
    return replace(table, waste=waste, length=length, at=at, place=place)


def laid_out(base: int, waste: int, zones: Sequence[Sequence[int]], redeals: int = 0) -> Table:
    """A table of known cards, on which every formula gives a Python value."""
    lengths = dict(enumerate(map(len, zones)))
    cards = {(zone, slot): card for zone in ZONES for slot, card in enumerate(zones[zone])}
    places = {card: place for place, card in cards.items()}
    return Table(
        base=base,
        waste=waste,
        redeals=redeals,
        length=lambda zone: lengths.get(zone, 0),
        at=lambda zone, slot: cards.get((zone, slot), _NOTHING),
        place=lambda card: places.get(card, (_NOTHING, _NOTHING)),
    )
