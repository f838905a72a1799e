"""Positions as values. Compiled code uses their twins in intrinsics.pxd."""

from typing import NamedTuple

from cardproof.checker.intrinsics import Word


class Position(NamedTuple):
    """A buried record has `founded`, `reserve`, its waste as `low` and its stock as `high`."""

    kind: int
    tableau: Word
    founded: Word
    bottoms: Word
    low: Word
    high: Word
    """For each built card, these have the two bits of the suit under it."""
    piles: int
    up: int
    """The numbers of piles in use and of cards on the foundations."""
    reserve: int
    talon: int
    waste: int
    redeals: int


def position(
    kind: int,
    tableau: Word,
    founded: Word,
    bottoms: Word,
    low: Word,
    high: Word,
    piles: int,
    up: int,
    reserve: int,
    talon: int,
    waste: int,
    redeals: int,
) -> Position:
    sizes = piles, up, reserve, talon, waste, redeals
    return Position(kind, tableau, founded, bottoms, low, high, *sizes)


def with_sizes(here: Position, reserve: int, talon: int, waste: int, redeals: int) -> Position:
    return here._replace(reserve=reserve, talon=talon, waste=waste, redeals=redeals)
