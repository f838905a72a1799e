"""What a survey does with each seed. Storing, resuming, sharing and exporting know only this."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from cardproof.canfield import Rules, State, deal
from cardproof.solver import Verdict
from cardproof.survey.records import Effort, Numbering, Outcome, Player, Row

Heartbeat = Callable[..., None]
"""To be called often during a slow deal, so that other workers get the seeds behind it."""


class OfSeed(Protocol):
    @property
    def seed(self) -> int: ...


Answer = TypeVar("Answer", bound=OfSeed)


@dataclass(frozen=True)
class Task(ABC, Generic[Answer]):
    """One run's work on every deal. It is pickled for the workers, which import its class."""

    rules: Rules
    numbering: Numbering = field(default=Numbering.SEEDS, kw_only=True)

    def deal(self, seed: int) -> State:
        if self.numbering is Numbering.PYSOL:
            return deal(pysol=seed, rules=self.rules)
        return deal(seed=seed, rules=self.rules)

    @property
    def player(self) -> Player | None:
        """Whose games the survey holds; None for the solver. One file never mixes two."""
        return None

    @abstractmethod
    def attempt(self, seed: int, heartbeat: Heartbeat) -> Answer:
        """Runs in a worker. A `CardproofError` stops the run with its own words."""


@dataclass(frozen=True)
class Job(Task[Outcome]):
    """A task whose answers become rows. A game that a player loses is `unknown`."""

    effort: Effort
    keeps: bool = field(default=False, kw_only=True)
    """Each outcome comes with its evidence."""

    def can_improve(self, row: Row) -> bool:
        """Whether to attempt a stored seed again. A won one never is."""
        return row.effort is None

    def row_of(self, outcome: Outcome) -> Row:
        return Row(
            seed=outcome.seed,
            verdict=Verdict(outcome.verdict),
            foundation_cards=outcome.foundation_cards,
            best_proved=outcome.best_proved,
            states=outcome.states,
            seconds=outcome.seconds,
            effort=self.effort,
            best_effort=None,
        )

    @property
    def records_checks(self) -> bool:
        return False
