"""What a survey knows about each seed, and how another attempt adds to it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import Enum
from math import inf
from typing import NamedTuple

from cardproof._pickles import reads_older_pickles
from cardproof.canfield import Move, transition
from cardproof.errors import CardproofError
from cardproof.solver import Verdict


class SurveyError(CardproofError):
    """A survey that cannot start or go on. The results stored so far are kept."""


class Numbering(Enum):
    """Whose deals the numbers stand for. Inside a survey, either kind of number is a `seed`."""

    SEEDS = "seeds"
    PYSOL = "pysol"

    @property
    def noun(self) -> str:
        return "PySolFC game" if self is Numbering.PYSOL else "seed"

    @property
    def first(self) -> int:
        return 1 if self is Numbering.PYSOL else 0


class _Limits(NamedTuple):
    version: str
    time_limit: float
    memory_limit: float


class Effort(_Limits):
    """A solver and the limits that it is given for each deal."""

    state_limit: int | None = None
    """It is no part of the tuple, which programs unpack as three."""

    def with_state_limit(self, state_limit: int | None) -> "Effort":
        effort = Effort(*self)
        effort.state_limit = state_limit
        return effort

    def was_used_up(self, states: int, seconds: float) -> bool:
        return seconds >= self.time_limit or states >= (self.state_limit or inf)

    def may_beat(self, earlier: "Effort | None") -> bool:
        return (
            earlier is None
            or self.version != earlier.version
            or self.time_limit > earlier.time_limit
            or self.memory_limit > earlier.memory_limit
            or (self.state_limit or inf) > (earlier.state_limit or inf)
        )


class Player(NamedTuple):
    """Whose games a survey holds."""

    name: str
    effort: int | None = None

    def __str__(self) -> str:
        return f"{self.name} player" + (f" at effort {self.effort}" if self.effort else "")


class Outcome(NamedTuple):
    """One attempt on one seed, as a worker reports it."""

    seed: int
    verdict: str
    foundation_cards: int
    best_proved: bool
    states: int
    seconds: float
    certified_at_most: int | None = None
    warning: str | None = None
    was_short_of_memory: bool = False
    """It left something open, and the machine would not grant the memory that the limit allows."""
    line: str | None = None
    certificate: bytes | None = None
    """These two are there only if the job keeps its evidence."""


class Kept(NamedTuple):
    """The evidence for a row."""

    line: str | None = None
    """Moves that put up just its `foundation_cards`."""
    certificate: bytes | None = None


def line_text(moves: Iterable[Move]) -> str:
    return " ".join(map(str, moves))


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """All that is known about one seed."""

    seed: int
    """Or the game number, in a survey of PySolFC's games."""
    verdict: Verdict
    foundation_cards: int
    """The most that any attempt reached."""
    best_proved: bool
    states: int
    seconds: float
    """With `states`, the cost of the attempt that gave the verdict. A player's states are moves."""
    effort: Effort | None
    """The `version`, `time_limit` and `memory_limit` of that attempt; None if it was cut short."""
    best_effort: Effort | None
    """The same for the search for the best payout; None if there was none."""
    checked_at_most: int | None = None
    """The most foundation cards that a checked certificate of the loss allows; None without one."""
    certified_at_most: int | None = None
    """The same, of the certificates that a machine-checked theorem covers."""
    certify_effort: Effort | None = None
    best_certify_effort: Effort | None = None
    """The efforts spent on certifying the loss, and its best payout."""

    @property
    def certified(self) -> bool:
        """The deal is lost, by a checked certificate that a machine-checked theorem covers."""
        return self.certified_at_most is not None

    @property
    def net(self) -> int:
        """The dollars won, less the price of the pack. A lower bound unless `best_proved`."""
        return transition.net(self.foundation_cards)


@dataclass(frozen=True, slots=True, kw_only=True)
class Progress:
    """How far a run has come."""

    done: int
    total: int
    """The seeds that this run has to solve; those settled by earlier runs are left out."""
    winnable: int
    unwinnable: int
    unknown: int
    """The three counts are of the whole range, earlier runs included."""
    workers: int


def crashed_row(seed: int) -> Row:
    """It names no effort, so any later run retries it."""
    return Row(
        seed=seed,
        verdict=Verdict.UNKNOWN,
        foundation_cards=1,
        best_proved=False,
        states=0,
        seconds=0.0,
        effort=None,
        best_effort=None,
    )


def merge(old: Row, new: Row) -> Row:
    """The better parts of two attempts on one seed."""
    if _refutes(old, new) or _refutes(new, old):
        raise SurveyError(
            f"two attempts on deal {old.seed} contradict each other ({old.verdict} with "
            f"{old.foundation_cards} cards, then {new.verdict} with {new.foundation_cards}); "
            "the database was edited or the solver has a bug"
        )
    went_further = new.verdict is not Verdict.UNKNOWN or _is_greater(new.effort, old.effort)
    return replace(
        new if old.verdict is Verdict.UNKNOWN and went_further else old,
        foundation_cards=max(old.foundation_cards, new.foundation_cards),
        best_proved=old.best_proved or new.best_proved,
        best_effort=_greater(old.best_effort, new.best_effort),
        checked_at_most=_tighter(old.checked_at_most, new.checked_at_most),
        certified_at_most=_tighter(old.certified_at_most, new.certified_at_most),
        certify_effort=_greater(old.certify_effort, new.certify_effort),
        best_certify_effort=_greater(old.best_certify_effort, new.best_certify_effort),
    )


def most_cards_possible(verdict: Verdict, foundation_cards: int, best_proved: bool) -> int:
    if best_proved:
        return foundation_cards
    return transition.PACK_SIZE - (verdict is Verdict.UNWINNABLE)


def _refutes(row: Row, other: Row) -> bool:
    most = most_cards_possible(other.verdict, other.foundation_cards, other.best_proved)
    return row.foundation_cards > min(most, other.checked_at_most or most)


def _is_greater(effort: Effort | None, other: Effort | None) -> bool:
    return effort is not None and effort.may_beat(other)


def _greater(old: Effort | None, new: Effort | None) -> Effort | None:
    return new if _is_greater(new, old) else old


def _tighter(*bounds: int | None) -> int | None:
    return min((bound for bound in bounds if bound is not None), default=None)
