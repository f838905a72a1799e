"""All that the searches know of a position: it is four words, and the first has a spare bit.

Compiled code inlines the typed copy of this file in packing.pxd. A test holds the two equal.
"""

from cardproof.solver.search.intrinsics import bit

WORDS = 4
MOST_RESULTS = 640
"""Of one position's moves, in any game. Nothing checks this at run time."""
LOOKAHEAD_DEPTH = 1536


def marked(first: int) -> int:
    """On a search's stack, the spare bit marks the positions of the current line."""
    return first | bit(63)


def is_marked(first: int) -> bool:
    return first >> 63 != 0


def unmarked(first: int) -> int:
    return first & ~bit(63)
