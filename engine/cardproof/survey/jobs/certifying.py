"""The job that solves each deal, and has the checker confirm each loss."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from io import BytesIO
from typing import Final

from cardproof.canfield import State
from cardproof.certificate.claims import ANY_LOSS, Loss
from cardproof.checker.api import Check, check_certificate, check_claim
from cardproof.checker.losses import BYTES_PER_POSITION
from cardproof.checker.reading import Certificate
from cardproof.errors import CardproofError
from cardproof.solver import Result, Verdict
from cardproof.solver.evidence import write_loss
from cardproof.solver.limits import OutOfMemory
from cardproof.survey.jobs.job import Heartbeat
from cardproof.survey.jobs.solving import SolverJob
from cardproof.survey.records import Outcome, Row, SurveyError

_MOST_KEPT_MEGABYTES: Final = 512  # SQLite takes no value above 953


@dataclass(frozen=True)
class CertifyingJob(SolverJob):
    def _is_open(self, outcome: Outcome) -> bool:
        is_lost = outcome.verdict == Verdict.UNWINNABLE
        wanted = outcome.foundation_cards if self.best else ANY_LOSS
        is_certified = outcome.certified_at_most is not None and outcome.certified_at_most <= wanted
        return super()._is_open(outcome) or (is_lost and not is_certified)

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

    def _solve(self, seed: int, heartbeat: Heartbeat) -> Outcome:
        evidence = self._search(seed, heartbeat)
        result, packed = evidence.result, None
        outcome = self._outcome_of(seed, result)
        if result.verdict is not Verdict.UNWINNABLE:
            return outcome
        with_payout = self.best or self.keeps  # kept evidence covers all that its row says
        try:
            loss, records = evidence.loss(with_payout=with_payout)
            needed = loss.positions * BYTES_PER_POSITION[loss.games]
            if needed > self.effort.memory_limit * 2**20:
                raise SurveyError(f"checking it takes {needed / 2**20:,.1f} MB, over the limit")
            if self.keeps or needed > evidence.spare_bytes // 2:
                packed = _packed(loss, records)
                del evidence, records  # the checker gets the search's memory
                check = check_packed(packed, heartbeat)
            else:
                check = check_claim(loss, records, heartbeat)
        except (CardproofError, OutOfMemory, MemoryError) as error:
            cause = error if isinstance(error, CardproofError) else "out of memory"
            return outcome._replace(warning=f"the loss is not certified: {cause}")
        if fault := fault_in(check, self.deal(seed)) or _fault_in_bound(check, result, with_payout):
            raise SurveyError(
                f"the certificate for {self.numbering.noun} {seed} {fault}; "
                "the solver or the checker has a bug, and this attempt was not stored"
            )
        kept = packed if self.keeps else None
        return outcome._replace(certified_at_most=check.at_most, certificate=kept)


def check_packed(certificate: bytes, heartbeat: Heartbeat) -> Check:
    return check_certificate(Certificate(BytesIO(certificate), "certificate"), heartbeat)


def fault_in(check: Check, state: State) -> str | None:
    """Why a certificate does not show that this position is lost."""
    if not check.holds:
        return f"does not hold ({check.reason})"
    if check.state != state:
        return "is about another position or other rules"
    return None if check.verdict == "unwinnable" else "shows a win"


def _fault_in_bound(check: Check, result: Result, with_payout: bool) -> str | None:
    cards, is_exact = result.foundation_cards, with_payout and result.best_proved
    if check.at_most is None or check.at_most < cards or (is_exact and check.at_most != cards):
        return f"allows {check.at_most} foundation cards, but the solver's best is {cards}"
    return None


def _packed(loss: Loss, records: Iterator[memoryview]) -> bytes:
    write_loss(file := BytesIO(), loss, records)
    if file.tell() > _MOST_KEPT_MEGABYTES * 2**20:
        raise SurveyError(f"its certificate is larger than {_MOST_KEPT_MEGABYTES} MB")
    return file.getvalue()
