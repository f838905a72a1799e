"""One attempt at a time, in this process, with the real solver and checker made to misbehave."""

from dataclasses import replace

import pytest

from cardproof import CardproofError, canfield
from cardproof.checker import api as checker
from cardproof.errors import InvalidInputError
from cardproof.solver import api
from cardproof.survey.jobs import certifying
from cardproof.survey.jobs.certifying import CertifyingJob
from cardproof.survey.records import Effort
from support.surveying import REFERENCE

RULES = canfield.PRESETS["solvitaire"]
WON, LOST, OTHER_LOST = 2, 13, 14
PAYOUT = int(REFERENCE[LOST]["most_foundation_cards"])
REAL_SEARCH = api.search


@pytest.fixture(params=["in memory", "packed"])
def attempt(request):
    def attempt_seed(seed=LOST, *, best=False):
        job = CertifyingJob(RULES, Effort("1", 60, 64), best, keeps=request.param == "packed")
        return job.attempt(seed, lambda *progress: None)

    return attempt_seed


@pytest.fixture
def tampered(monkeypatch):
    """Has a function change the evidence of each search."""

    def install(tamper):
        def search(*given, **options):
            return tamper(REAL_SEARCH(*given, **options))

        monkeypatch.setattr(api, "search", search)

    return install


def test_a_loss_gets_the_bound_that_was_checked(attempt):
    assert attempt().certified_at_most in (PAYOUT, 51)
    assert attempt(best=True).certified_at_most == PAYOUT
    assert attempt(WON).certified_at_most is None


def test_with_no_room_for_both_the_search_is_packed_and_dropped(monkeypatch, tampered):
    tampered(lambda evidence: evidence._replace(spare_bytes=0))
    monkeypatch.setattr(certifying, "check_claim", None)
    outcome = CertifyingJob(RULES, Effort("1", 60, 64), False).attempt(LOST, print)
    assert (outcome.certified_at_most, outcome.certificate) == (51, None)


def evidence_of(seed, rules=RULES, best=True):
    allowance = api.Allowance(60, 64, None)
    return REAL_SEARCH(canfield.deal(seed=seed, rules=rules), allowance, best=best)


def with_result(evidence, **changes):
    return evidence._replace(result=replace(evidence.result, **changes))


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda it: it._replace(refutation=evidence_of(OTHER_LOST).refutation), "does not hold"),
        (lambda it: with_result(it, foundation_cards=PAYOUT + 1), "does not hold"),
        (lambda it: with_result(it, foundation_cards=52, best_proved=False), "allows 51"),
        (lambda it: evidence_of(OTHER_LOST), "another position"),
        (lambda it: evidence_of(LOST, "solvitaire-strict"), "other rules"),
    ],
)
def test_a_wrong_certificate_stops_the_survey(attempt, tampered, tamper, cause):
    tampered(tamper)
    with pytest.raises(CardproofError, match=f"seed {LOST} .*{cause}"):
        attempt(best=True)


def assert_unchecked(outcome, cause):
    assert outcome.verdict == "unwinnable"
    assert (outcome.certified_at_most, outcome.certificate) == (None, None)
    assert cause in outcome.warning


@pytest.mark.parametrize(
    ("error", "cause"),
    [(MemoryError(), "out of memory"), (InvalidInputError("too large"), "too large")],
)
def test_a_loss_that_cannot_be_checked_is_left_unchecked(attempt, monkeypatch, error, cause):
    def load(*given):
        raise error

    monkeypatch.setattr(checker, "Loaded", load)
    assert_unchecked(attempt(), cause)


def test_a_set_too_large_for_the_memory_limit_is_not_loaded(attempt, monkeypatch):
    huge = dict.fromkeys(certifying.BYTES_PER_POSITION, 2**26)
    monkeypatch.setattr(certifying, "BYTES_PER_POSITION", huge)
    assert_unchecked(attempt(), "MB, over the limit")
