"""What a certificate claims, and the two ways in which a file can fail."""

from dataclasses import dataclass
from enum import StrEnum

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.errors import InvalidInputError


class Refused(InvalidInputError):
    """A file on which this release can give no opinion."""


class Flaw(Exception):
    """The reason why a certificate does not hold."""


class Reduction(StrEnum):
    """The steps from Canfield to a smaller game, which docs/relaxations.md defines."""

    PILE_SYMMETRY = "pile-symmetry"
    STOCK_CLOSURE = "stock-closure"
    REACH = "reach"
    SAFE_MOVES = "safe-moves"
    TWINS = "twins"
    AT_HAND = "at-hand"
    EMPTY_RESERVE = "empty-reserve"
    DIGGING = "digging"

    @property
    def version(self) -> int:
        """A reduction whose meaning changes needs a new version, beside the old one."""
        return 1


BUILT_IN = frozenset({Reduction.PILE_SYMMETRY, Reduction.STOCK_CLOSURE})
"""A record cannot be read without these, so every loss names them."""


@dataclass(frozen=True, slots=True)
class Win:
    state: State
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Loss:
    state: State
    reductions: frozenset[Reduction]
    dealt: int | None
    """Under `at-hand`, how many of the talon's cards are dealt."""
    positions: int
    """The number of records that follow the header."""
