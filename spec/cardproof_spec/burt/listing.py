"""The arithmetic of the 1984 listing, which has neither division nor remainder.

Its pack is four suits of ace to king, at positions 1 to 52.
"""

from collections.abc import Sequence

from cardproof_spec.logic import If, Int

# Two tens make 20, the most that the loop is ever given.
_MOST_SUBTRACTIONS = 2


def position(rank: Int, suit: Int) -> Int:
    return 13 * suit + rank


def value(position: Int) -> Int:
    """Lines 967-980: take off whole suits, then cap at 10."""
    for earlier_suits in (39, 26, 13):
        position = If(position > earlier_suits, position - earlier_suits, position)
    return If(position > 10, 10, position)


def reduced(points: Int) -> Int:
    """Lines 1000-1020, unrolled. A result below 10 shows that the loop would have ended."""
    for _ in range(_MOST_SUBTRACTIONS):
        points = If(points < 10, points, points - 10)
    return points


def running_totals(positions: Sequence[Int]) -> tuple[Int, Int]:
    """The total of the first two cards, and the total once the third is added to that."""
    first, second, third = map(value, positions)
    dealt = reduced(first + second)
    return dealt, reduced(dealt + third)
