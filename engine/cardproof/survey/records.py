"""What a survey knows about each seed, and when another attempt can add to it."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from cardproof.canfield import Rules, transition
from cardproof.errors import CardproofError
from cardproof.solver import Verdict


class SurveyError(CardproofError):
    """A survey that cannot start or go on. The results stored so far are kept."""


class Effort(NamedTuple):
    """A solver and the limits that it is given for each deal."""

    version: str
    time_limit: float
    memory_limit: float

    def may_beat(self, earlier: "Effort | None") -> bool:
        return (
            earlier is None
            or self.version != earlier.version
            or self.time_limit > earlier.time_limit
            or self.memory_limit > earlier.memory_limit
        )


class Job(NamedTuple):
    """What one run asks of every deal."""

    rules: Rules
    effort: Effort
    best: bool


class Outcome(NamedTuple):
    """One attempt on one seed, as a worker reports it."""

    seed: int
    verdict: str
    foundation_cards: int
    best_proved: bool
    states: int
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Row:
    """All that is known about one seed."""

    seed: int
    verdict: Verdict
    foundation_cards: int
    """The most that any attempt reached."""
    best_proved: bool
    states: int
    seconds: float
    """With `states`, the cost of the attempt that gave the verdict."""
    effort: Effort | None
    """The `version`, `time_limit` and `memory_limit` of that attempt; None if it crashed."""
    best_effort: Effort | None
    """The same for the search for the best payout; None if there was none."""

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


def first_row(outcome: Outcome, job: Job | None) -> Row:
    """The row of a single attempt. One that crashed has no job, so any later run retries it."""
    return Row(
        seed=outcome.seed,
        verdict=Verdict(outcome.verdict),
        foundation_cards=outcome.foundation_cards,
        best_proved=outcome.best_proved,
        states=outcome.states,
        seconds=outcome.seconds,
        effort=job.effort if job else None,
        best_effort=job.effort if job and job.best else None,
    )


def can_improve(row: Row, job: Job) -> bool:
    if row.verdict is Verdict.UNKNOWN and job.effort.may_beat(row.effort):
        return True
    return job.best and not row.best_proved and job.effort.may_beat(row.best_effort)


def merge(old: Row, new: Row) -> Row:
    """The better parts of two attempts on one seed."""
    if _refutes(old, new) or _refutes(new, old):
        raise SurveyError(
            f"two attempts on seed {old.seed} contradict each other ({old.verdict} with "
            f"{old.foundation_cards} cards, then {new.verdict} with {new.foundation_cards}); "
            "the database was edited or the solver has a bug"
        )
    went_further = new.verdict is not Verdict.UNKNOWN or _is_greater(new.effort, old.effort)
    renews_best = _is_greater(new.best_effort, old.best_effort)
    return replace(
        new if old.verdict is Verdict.UNKNOWN and went_further else old,
        foundation_cards=max(old.foundation_cards, new.foundation_cards),
        best_proved=old.best_proved or new.best_proved,
        best_effort=new.best_effort if renews_best else old.best_effort,
    )


def most_cards_possible(verdict: Verdict, foundation_cards: int, best_proved: bool) -> int:
    if best_proved:
        return foundation_cards
    return transition.PACK_SIZE - (verdict is Verdict.UNWINNABLE)


def _refutes(row: Row, other: Row) -> bool:
    most = most_cards_possible(other.verdict, other.foundation_cards, other.best_proved)
    return row.foundation_cards > most


def _is_greater(effort: Effort | None, other: Effort | None) -> bool:
    return effort is not None and effort.may_beat(other)
