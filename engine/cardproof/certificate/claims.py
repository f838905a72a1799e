"""What a certificate claims, and the two ways in which a file can fail."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.certificate.reductions import (
    Games,
    Reduction,
    loosened,
    mistakes_in,
    unsupported_setting,
)
from cardproof.errors import InvalidInputError

ANY_LOSS: Final = 51
"""The bound on the foundation cards that says only that there is no win."""
WIN_THEOREM: Final = "canfield.the_engine_follows_the_spec_in_every_game"


class Refused(InvalidInputError):
    """A file on which this release can give no opinion."""


class NoRoom(Refused):
    """One that is too large for this machine."""


class Flaw(Exception):
    """The reason why a certificate does not hold."""


@dataclass(frozen=True, slots=True)
class Win:
    state: State
    moves: tuple[Move, ...]


@dataclass(frozen=True, slots=True)
class Level:
    """One closed set of a loss, and the game that its positions belong to."""

    reductions: frozenset[Reduction]
    dealt: int | None
    """Under `at-hand`, how many of the talon's cards are dealt."""
    positions: int
    """The number of its records."""


@dataclass(frozen=True, slots=True)
class Loss:
    """No play from `state` puts more than `at_most` cards on the foundations."""

    state: State
    levels: tuple[Level, ...]
    """The first has the start. Each other answers the one before it, which names `lookahead`."""
    at_most: int = ANY_LOSS
    moves: tuple[Move, ...] = ()
    """A line that puts up exactly `at_most` cards. It may be empty if only the bound is known."""
    games: Games = Games.PAIRS

    @property
    def reductions(self) -> list[Reduction]:
        return [each for each in Reduction if any(each in it.reductions for it in self.levels)]

    @property
    def positions(self) -> int:
        return sum(level.positions for level in self.levels)


Claim = Win | Loss


def require_applicable(loss: Loss) -> None:
    """Raise `Refused` for rules that its games are not proved for, and `Flaw` for a misuse."""
    rules = loosened(loss.state.rules) if loss.games is Games.PAIRS else loss.state.rules
    for level in loss.levels:
        if setting := unsupported_setting(rules, loss.games, level.reductions):
            raise Refused(f"its game and reductions do not support {setting}")
    if mistake := next(_mistakes(loss), None):
        raise Flaw(f"its header is wrong: {mistake}")


def _mistakes(loss: Loss) -> Iterator[str]:
    for level in loss.levels:
        yield from mistakes_in(level.reductions, for_payout=loss.at_most != ANY_LOSS)
    talon = loss.state.waste + loss.state.stock
    for level, coarser in pairwise(loss.levels):
        if Reduction.LOOKAHEAD not in level.reductions:
            yield f"a set that another follows must name {Reduction.LOOKAHEAD}"
        if Reduction.TWINS in level.reductions - coarser.reductions:
            yield f"a set that follows one with {Reduction.TWINS} must name it too"
        if len(talon[: coarser.dealt]) > len(talon[: level.dealt]):
            yield "a set cannot deal more cards than the one before it"
    if Reduction.LOOKAHEAD in loss.levels[-1].reductions:
        yield f"{Reduction.LOOKAHEAD} needs a further set"
