"""What a search needs of a game and of its table. Each set of games has its own subclasses.

A position is the four words `a`, `b`, `c` and `d`. Only its game knows what they mean. The methods
that return a constant stand for abstract ones, which compiled code cannot have.
"""

from collections.abc import Sequence

import cython

if not cython.compiled:
    from cardproof.solver.search.intrinsics import number
    from cardproof.solver.search.packing import MOST_RESULTS, WORDS

Position = Sequence[int]
Line = Sequence[Position]
"""The start, and the position after each move."""


class Table:
    """A set of positions with exact keys. One *covers* another if it has all of that one's moves.

    `room` is how many more may be added, so that a quarter of the slots stay empty.
    """

    def __init__(self, words: memoryview, slot_words: int) -> None:
        self.words, self.nbytes, self.slots = words, words.nbytes, len(words) // slot_words
        self.room = 3 * self.slots // 4

    @property
    def used(self) -> int:
        return 3 * self.slots // 4 - self.room

    @property
    def is_full(self) -> bool:
        return self.room < MOST_RESULTS

    def prepare(self, index: int, a: int, b: int, c: int, d: int) -> None:
        """Start to fetch a position's slot. `has` and `admit` then take it by the same index."""

    def has(self, index: int, a: int, b: int, c: int, d: int) -> bool:
        """Whether a stored position covers it."""
        return False

    def admit(self, index: int, a: int, b: int, c: int, d: int) -> bool:
        """Add it, unless it is covered."""
        return False

    def copy_from(self, old: "Table", start: int, stop: int) -> None:
        """Take over some slots of a smaller table. Moving in steps keeps Ctrl-C prompt."""
        raise NotImplementedError

    def count_records(self) -> int:
        return self.used

    def export(self, start: int, stop: int, records: memoryview) -> int:
        """Write some slots as records, at most two each. Returns the words written."""
        raise NotImplementedError


class Game:
    """A search looks for a position that is worth the `goal`, in foundation cards.

    It looks ahead only into games of no greater `fineness`. The `move_bits` of a position's last
    word say how it was reached.
    """

    def __init__(self, goal: int, fineness: int, move_bits: int, lists_best_first: bool) -> None:
        if not cython.compiled:
            self.results = [[0] * WORDS for _ in range(MOST_RESULTS)]
        self.start: Position = ()
        self.goal, self.fineness = goal, fineness
        self.move_bits, self.lists_best_first = move_bits, lists_best_first

    def new_table(self, words: memoryview) -> "Table":
        raise NotImplementedError

    def expand(self, a: int, b: int, c: int, d: int) -> int:
        """Write the position after each move to `results`, and return their number."""
        return 0

    def worth(self, a: int, b: int, c: int, d: int) -> int:
        return 0

    def relax(self, a: int, b: int, c: int, d: int) -> None:
        """Make the first of the `results` stand for a position of a finer game."""

    def may_refute(self, a: int, b: int, c: int, d: int) -> bool:
        """Whether a search of a finer game is likely to gain by asking about this position."""
        return True

    def skips(self, a: int, b: int, c: int, d: int) -> bool:
        """Whether to leave a position out. A search that does so shows no loss."""
        return False

    def moves_from(self, position: Position) -> list[list[int]]:
        found = self.expand(position[0], position[1], position[2], position[3])
        return [[self.results[at][part] for part in range(number(WORDS))] for at in range(found)]
