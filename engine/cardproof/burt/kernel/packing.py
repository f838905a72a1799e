"""The sizes of the kernel's arrays. Compiled code has their C twins, in packing.pxd."""

from collections.abc import Sequence

VALUES = 10
CELLS = 100
"""A cell is a choice: ten times the player's total, plus the computer's visible value."""
TRIPLES = 220
"""The ways to pick three values, with repeats and in no order."""
LANES = 17
"""A row of the census has a lane for each number of tens and courts, which are worth 0."""
MARGIN = 4
"""Spare lanes before and after a working row, so that it can be shifted by three cards."""
SPAN = 26
"""A working row with its margins."""

# The deals that reach a choice are summed in a group for each answer and each kind of key.
STANDS, DRAWS = 0, 3
BY_PLAYER, BY_UPCARD, BY_LEAD = 0, 1, 2
GROUPS = 6


def warm_below(rows: Sequence[float], at: int) -> None:
    """Tells the cache that the row before this one is wanted next, which Python cannot do."""
