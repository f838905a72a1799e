"""Positions as values. Compiled code uses their twins in intrinsics.pxd."""

from typing import NamedTuple

from cardproof.checker.intrinsics import Word


class Position(NamedTuple):
    tableau: Word
    founded: Word
    bottoms: Word
    across: Word
    """The built cards that lie on the parent with the other twin number."""
    waste: int


def position(tableau: Word, founded: Word, bottoms: Word, across: Word, waste: int) -> Position:
    return Position(tableau, founded, bottoms, across, waste)
