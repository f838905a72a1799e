"""The job that solves each deal."""

from dataclasses import dataclass, replace

from cardproof import solver
from cardproof.canfield import deal
from cardproof.solver import Result, Verdict
from cardproof.survey.job import Job, Workplace
from cardproof.survey.records import Outcome, Row


@dataclass(frozen=True)
class SolverJob(Job):
    best: bool

    def attempt(self, seed: int, workplace: Workplace) -> Outcome:
        result = solver.solve(
            deal(seed=seed, rules=self.rules),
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
