"""What a certificate claims, and the two ways in which a file can fail."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.errors import InvalidInputError

if TYPE_CHECKING:
    from cardproof.certificate.reductions import Reduction

ANY_LOSS: Final = 51
"""The bound on the foundation cards that says only that there is no win."""


class Refused(InvalidInputError):
    """A file on which this release can give no opinion."""


class Flaw(Exception):
    """The reason why a certificate does not hold."""


@dataclass(frozen=True, slots=True)
class Win:
    state: State
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Level:
    """One closed set of a loss, and the game that its positions belong to."""

    reductions: "frozenset[Reduction]"
    dealt: int | None
    """Under `at-hand`, how many of the talon's cards are dealt."""
    positions: int
    """The number of its records."""


@dataclass(frozen=True, slots=True)
class Loss:
    """No play from `state` puts more than `at_most` cards on the foundations."""

    state: State
    reductions: "frozenset[Reduction]"
    dealt: int | None
    positions: int
    """These three are the `Level` of the set that has the start."""
    at_most: int = ANY_LOSS
    moves: tuple[Move, ...] = ()
    """A line that puts up exactly `at_most` cards. It may be empty if only the bound is known."""
    coarser: tuple[Level, ...] = ()
    """The further sets. Each answers the questions of the one before, which names `lookahead`."""

    @property
    def levels(self) -> tuple[Level, ...]:
        """Every set, in the order of the records."""
        return Level(self.reductions, self.dealt, self.positions), *self.coarser

    @property
    def all_reductions(self) -> "frozenset[Reduction]":
        return self.reductions.union(*(level.reductions for level in self.coarser))

    @property
    def all_positions(self) -> int:
        return sum(level.positions for level in self.levels)


@dataclass(frozen=True, slots=True)
class FamilyLoss:
    """A `Loss` that is shown in the family's games, which assume no twins."""

    state: State
    reductions: tuple[str, ...]
    all_positions: int
    at_most: int = ANY_LOSS
    moves: tuple[Move, ...] = ()


AnyLoss = Loss | FamilyLoss
Claim = Win | AnyLoss
