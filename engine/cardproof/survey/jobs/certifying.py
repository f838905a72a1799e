"""The job that solves each deal, and has the checker confirm each loss."""

import os
from contextlib import suppress
from dataclasses import dataclass, replace
from tempfile import gettempdir

from cardproof import checker
from cardproof.canfield import State
from cardproof.certificate.claims import ANY_LOSS, Flaw, Loss
from cardproof.checker.losses import BYTES_PER_POSITION
from cardproof.checker.reading import opened
from cardproof.errors import CardproofError
from cardproof.files import ScratchPath
from cardproof.solver import CertificateNotWrittenError, Result, Verdict, api
from cardproof.survey.jobs.job import Workplace
from cardproof.survey.jobs.solving import SolverJob, outcome_of
from cardproof.survey.records import Outcome, Row, SurveyError


@dataclass(frozen=True)
class CertifyingJob(SolverJob):
    def _is_open(self, outcome: Outcome) -> bool:
        is_lost = outcome.verdict == Verdict.UNWINNABLE
        wanted = outcome.foundation_cards if self.best else ANY_LOSS
        is_certified = outcome.certified_at_most is not None and outcome.certified_at_most <= wanted
        return super()._is_open(outcome) or (is_lost and not is_certified)

    def _solve(self, seed: int, workplace: Workplace) -> Outcome:
        try:
            name = f"cardproof-{os.urandom(8).hex()}.cert"
            path = ScratchPath(os.path.join(workplace.folder or gettempdir(), name))
            try:
                return self._certify(seed, path, workplace)
            finally:
                with suppress(OSError):
                    os.unlink(path)
        except CertificateNotWrittenError as error:
            return _unchecked(outcome_of(seed, error.result), error)
        except (OSError, MemoryError) as error:
            return _unchecked(super()._solve(seed, workplace), error)

    def can_improve(self, row: Row) -> bool:
        if super().can_improve(row):
            return True
        if row.verdict is not Verdict.UNWINNABLE:
            return False
        if not self.best:
            return not row.certified and self.effort.may_beat(row.certify_effort)
        lacks_payout = row.best_proved and row.certified_at_most != row.foundation_cards
        return (lacks_payout or not row.certified) and self.effort.may_beat(row.best_certify_effort)

    def row_of(self, outcome: Outcome) -> Row:
        row = super().row_of(outcome)
        if row.verdict is Verdict.WINNABLE or outcome.warning:  # the next run may have room
            return row
        effort = None if outcome.was_short_of_memory else self.effort
        return replace(
            row,
            checked_at_most=outcome.certified_at_most,
            certified_at_most=outcome.certified_at_most,
            certify_effort=None if self.best else effort,
            best_certify_effort=effort if self.best else None,
        )

    @property
    def records_checks(self) -> bool:
        return True

    def _certify(self, seed: int, path: str, workplace: Workplace) -> Outcome:
        state = self.deal(seed)
        result = api.solve_without(
            state,
            (),
            time_limit=self.effort.time_limit,
            memory_limit=self.effort.memory_limit,
            best=self.best,
            certificate=path,
            certifies_wins=False,
            progress=workplace.heartbeat,
        )
        outcome = outcome_of(seed, result)
        if result.verdict is not Verdict.UNWINNABLE:
            return outcome
        try:
            if (megabytes := _megabytes_to_check(path)) > self.effort.memory_limit:
                return _unchecked(outcome, f"checking it takes {megabytes:,.1f} MB, over the limit")
            check = checker.check(path, progress=workplace.heartbeat)
        except (OSError, CardproofError, MemoryError) as error:
            return _unchecked(outcome, error)
        if fault := self._fault(check, state, result):
            raise SurveyError(
                f"the certificate for {self.numbering.noun} {seed} {fault}; "
                "the solver or the checker has a bug, and this attempt was not stored"
            )
        return outcome._replace(certified_at_most=check.at_most)

    def _fault(self, check: checker.Check, state: State, result: Result) -> str | None:
        if not check.holds:
            return f"does not hold ({check.reason})"
        if check.state != state:
            return "is about another position or other rules"
        if check.verdict != "unwinnable" or check.at_most is None:
            return "shows a win"
        cards = result.foundation_cards
        if check.at_most < cards or (self.best and result.best_proved and check.at_most != cards):
            return f"allows {check.at_most} foundation cards, but the solver's best is {cards}"
        return None


def _megabytes_to_check(path: str) -> float:
    """Nothing for a damaged header, which is the checker's to report."""
    with suppress(Flaw), opened(path) as certificate:
        if isinstance(claim := certificate.read_claim(), Loss):
            return claim.positions * BYTES_PER_POSITION[claim.games] / 2**20
    return 0


def _unchecked(outcome: Outcome, obstacle: object) -> Outcome:
    if outcome.verdict != Verdict.UNWINNABLE:
        return outcome
    cause = "out of memory" if isinstance(obstacle, MemoryError) else obstacle
    return outcome._replace(warning=f"the loss is not certified: {cause}")
