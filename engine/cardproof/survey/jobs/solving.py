"""The job that solves each deal."""

from dataclasses import dataclass, replace
from typing import Final

from cardproof import machine
from cardproof.solver import Result, Verdict, api
from cardproof.solver.evidence import Evidence
from cardproof.solver.limits import Allowance
from cardproof.survey.jobs.job import Heartbeat, Job
from cardproof.survey.records import Outcome, Row, line_text

_FIRST_MEGABYTES: Final = 64
_STATES_PER_MEGABYTE: Final = 2**10


@dataclass(frozen=True)
class SolverJob(Job):
    best: bool

    def attempt(self, seed: int, heartbeat: Heartbeat) -> Outcome:
        outcome = self._solve(seed, heartbeat)
        if self._is_open(outcome) and not machine.can_supply(self._megabytes_wanted(outcome)):
            return outcome._replace(was_short_of_memory=True)
        return outcome

    def _is_open(self, outcome: Outcome) -> bool:
        return outcome.verdict == Verdict.UNKNOWN or (self.best and not outcome.best_proved)

    def _megabytes_wanted(self, outcome: Outcome) -> float:
        if not self.effort.was_used_up(outcome.states, outcome.seconds):
            return self.effort.memory_limit  # it was memory that ended the search
        return min(self.effort.memory_limit, megabytes_for(outcome.states))

    def _solve(self, seed: int, heartbeat: Heartbeat) -> Outcome:
        return self._outcome_of(seed, self._search(seed, heartbeat).result)

    def _search(self, seed: int, heartbeat: Heartbeat) -> Evidence:
        effort = self.effort
        allowance = Allowance(effort.time_limit, effort.memory_limit, heartbeat, effort.state_limit)
        return api.search(self.deal(seed), allowance, best=self.best, tidy=self.keeps)

    def _outcome_of(self, seed: int, result: Result) -> Outcome:
        return Outcome(
            seed,
            result.verdict.value,
            result.foundation_cards,
            result.best_proved,
            result.states,
            result.seconds,
            line=line_text(result.moves) if self.keeps else None,
        )

    def can_improve(self, row: Row) -> bool:
        if row.verdict is Verdict.UNKNOWN and self.effort.may_beat(row.effort):
            return True
        return self.best and not row.best_proved and self.effort.may_beat(row.best_effort)

    def row_of(self, outcome: Outcome) -> Row:
        row = super().row_of(outcome)
        if outcome.was_short_of_memory:  # with no effort named, any later run tries again
            return replace(row, effort=None) if row.verdict is Verdict.UNKNOWN else row
        return replace(row, best_effort=self.effort) if self.best else row


def megabytes_for(states: int) -> int:
    """A generous bound on what a search can have asked for by then."""
    return _FIRST_MEGABYTES + states // _STATES_PER_MEGABYTE
