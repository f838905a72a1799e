"""The job that solves each deal."""

from dataclasses import dataclass, replace
from typing import Final

from cardproof import machine, solver
from cardproof.solver import Result, Verdict
from cardproof.survey.jobs.job import Job, Workplace
from cardproof.survey.records import Outcome, Row

# Generous bounds on what a search can have asked for by the time that it ends.
_FIRST_MEGABYTES: Final = 64
_MEGABYTES_PER_STATE: Final = 2**-10


@dataclass(frozen=True)
class SolverJob(Job):
    best: bool

    def attempt(self, seed: int, workplace: Workplace) -> Outcome:
        outcome = self._solve(seed, workplace)
        if self._is_open(outcome) and not machine.can_supply(self._megabytes_wanted(outcome)):
            return outcome._replace(was_short_of_memory=True)
        return outcome

    def _is_open(self, outcome: Outcome) -> bool:
        return outcome.verdict == Verdict.UNKNOWN or (self.best and not outcome.best_proved)

    def _megabytes_wanted(self, outcome: Outcome) -> float:
        if outcome.seconds < self.effort.time_limit:  # so it was memory that ended the search
            return self.effort.memory_limit
        most_used = _FIRST_MEGABYTES + outcome.states * _MEGABYTES_PER_STATE
        return min(self.effort.memory_limit, most_used)

    def _solve(self, seed: int, workplace: Workplace) -> Outcome:
        result = solver.solve(
            self.deal(seed),
            time_limit=self.effort.time_limit,
            memory_limit=self.effort.memory_limit,
            best=self.best,
            progress=workplace.heartbeat,
        )
        return outcome_of(seed, result)

    def can_improve(self, row: Row) -> bool:
        if row.verdict is Verdict.UNKNOWN and self.effort.may_beat(row.effort):
            return True
        return self.best and not row.best_proved and self.effort.may_beat(row.best_effort)

    def row_of(self, outcome: Outcome) -> Row:
        row = super().row_of(outcome)
        if outcome.was_short_of_memory:  # with no effort named, any later run tries again
            return replace(row, effort=None) if row.verdict is Verdict.UNKNOWN else row
        return replace(row, best_effort=self.effort) if self.best else row


def outcome_of(seed: int, result: Result) -> Outcome:
    return Outcome(
        seed,
        result.verdict.value,
        result.foundation_cards,
        result.best_proved,
        result.states,
        result.seconds,
    )
