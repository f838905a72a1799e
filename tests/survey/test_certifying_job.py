"""One attempt at a time, in this process, with the real solver and checker made to misbehave."""

import os
from dataclasses import replace
from pathlib import Path

import pytest

from cardproof import CardproofError, canfield, checker, solver
from cardproof.errors import InvalidInputError
from cardproof.survey.jobs.certifying import CertifyingJob
from cardproof.survey.jobs.job import Workplace
from cardproof.survey.records import Effort
from support.surveying import REFERENCE

RULES = canfield.PRESETS["solvitaire"]
WON, LOST, OTHER_LOST = 2, 13, 14
PAYOUT = int(REFERENCE[LOST]["most_foundation_cards"])
REAL_SOLVE, REAL_CHECK = solver.api.solve_without, checker.check


@pytest.fixture
def attempt(tmp_path):
    def attempt_seed(seed=LOST, *, best=False, folder=tmp_path):
        job = CertifyingJob(RULES, Effort("1", 60, 64), best)
        return job.attempt(seed, Workplace(lambda *progress: None, str(folder)))

    yield attempt_seed
    assert not list(tmp_path.iterdir())


@pytest.fixture
def after_writing(monkeypatch):
    """Has a function change the certificate, or return another result, once it is written."""

    def install(tamper):
        def solve(state, names, **options):
            result = REAL_SOLVE(state, names, **options)
            return tamper(Path(options["certificate"]), result) or result

        monkeypatch.setattr(solver.api, "solve_without", solve)

    return install


@pytest.mark.parametrize(("best", "bound"), [(False, 51), (True, PAYOUT)])
def test_a_loss_gets_the_bound_that_was_checked(attempt, best, bound):
    outcome = attempt(best=best)
    assert outcome.verdict == "unwinnable"
    assert outcome.certified_at_most == bound


def test_a_win_gets_no_certificate(attempt, after_writing):
    written = []
    after_writing(lambda path, result: written.append(path.exists()))
    assert (attempt(WON).verdict, attempt(LOST).verdict) == ("winnable", "unwinnable")
    assert written == [False, True]  # and each deal is solved once


def swapped_for(seed, rules=RULES):
    def swap(path, result):
        REAL_SOLVE(canfield.deal(seed=seed, rules=rules), (), certificate=path)

    return swap


@pytest.mark.parametrize(
    ("tamper", "cause"),
    [
        (lambda path, _: os.truncate(path, path.stat().st_size - 1), "does not hold"),
        (lambda path, _: os.truncate(path, 100), "does not hold"),
        (swapped_for(OTHER_LOST), "another position"),
        (swapped_for(LOST, "solvitaire-strict"), "other rules"),
        (swapped_for(LOST), "allows 51"),
        (lambda _, result: replace(result, foundation_cards=PAYOUT + 1), f"allows {PAYOUT}"),
    ],
)
def test_a_wrong_certificate_stops_the_survey(attempt, after_writing, tamper, cause):
    after_writing(tamper)
    with pytest.raises(CardproofError, match=f"seed {LOST} .*{cause}"):
        attempt(best=True)


def test_the_certificate_of_a_win_certifies_no_loss(attempt, monkeypatch):
    def solve(state, names, **options):
        result = REAL_SOLVE(state, names, **options | {"certifies_wins": True})
        return replace(result, verdict=solver.Verdict.UNWINNABLE)

    monkeypatch.setattr(solver.api, "solve_without", solve)
    with pytest.raises(CardproofError, match="shows a win"):
        attempt(WON)


def assert_unchecked(outcome, cause):
    assert outcome.verdict == "unwinnable"
    assert outcome.certified_at_most is None
    assert cause in outcome.warning


def test_a_loss_with_no_folder_is_left_unchecked(attempt, tmp_path):
    assert_unchecked(attempt(folder=tmp_path / "missing"), "No such file")


def test_a_loss_that_cannot_be_written_is_left_unchecked(attempt, after_writing):
    def fail(path, result):
        raise solver.CertificateNotWrittenError("the disk is full", result)

    after_writing(fail)
    assert_unchecked(attempt(), "the disk is full")


@pytest.mark.parametrize(
    ("error", "cause"),
    [(MemoryError(), "out of memory"), (InvalidInputError("too large"), "too large")],
)
def test_a_loss_that_cannot_be_checked_is_left_unchecked(attempt, monkeypatch, error, cause):
    def check(path, **options):
        raise error

    monkeypatch.setattr(checker, "check", check)
    assert_unchecked(attempt(), cause)


def test_a_set_too_large_for_the_memory_limit_is_not_loaded(attempt, after_writing):
    def inflate(path, result):
        path.write_bytes(path.read_bytes().replace(b'"positions": ', b'"positions": 3000000', 1))

    after_writing(inflate)
    assert_unchecked(attempt(), "MB, over the limit")
