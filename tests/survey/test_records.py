from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError
from cardproof.canfield import Rules
from cardproof.survey.jobs.certifying import CertifyingJob
from cardproof.survey.jobs.solving import SolverJob
from cardproof.survey.records import Effort, Outcome, merge


def job(seconds=10, megabytes=100, best=False, version="1"):
    return SolverJob(Rules(), Effort(version, seconds, megabytes), best)


def certifying(seconds=10, best=False):
    return CertifyingJob(Rules(), Effort("1", seconds, 100), best)


def row(verdict, cards, proved=False, by=None, checked=None, certified=None, warning=None):
    """0.2.0 stored a loss as `checked` alone if no theorem covered its certificate."""
    made = (by or job()).row_of(Outcome(1, verdict, cards, proved, 0, 0.0, certified, warning))
    return replace(made, checked_at_most=checked or certified)


@pytest.mark.parametrize(
    ("later", "redone"),
    [
        (job(), set()),
        (job(seconds=5, megabytes=50), set()),
        (job(seconds=20), {"unknown"}),
        (job(megabytes=200), {"unknown"}),
        (job(version="2"), {"unknown"}),
        (job(seconds=1, best=True), {"unknown", "lost"}),
    ],
)
def test_only_rows_that_can_improve_are_redone(later, redone):
    rows = {
        "won": row("winnable", 52, True),
        "lost": row("unwinnable", 5),
        "lost and proved": row("unwinnable", 5, True),
        "unknown": row("unknown", 5),
    }
    assert {name for name, each in rows.items() if later.can_improve(each)} == redone


def test_a_short_search_for_the_payout_does_not_erase_a_long_one_for_the_verdict():
    long, short = job(seconds=60), job(seconds=1, best=True)
    merged = merge(row("unknown", 3, by=long), row("unknown", 8, by=short))
    assert (merged.effort, merged.foundation_cards) == (long.effort, 8)
    assert not long.can_improve(merged)
    assert not short.can_improve(merged)


@pytest.mark.parametrize(
    ("later", "redone"),
    [
        (job(), set()),
        (certifying(), {"plain", "no room"}),
        (certifying(seconds=20), {"plain", "no room", "argued"}),
        (certifying(seconds=1, best=True), {"plain", "no room", "argued", "certified"}),
    ],
)
def test_only_what_is_not_yet_certified_is_redone(later, redone):
    def lost(**options):
        return row("unwinnable", 5, True, **options)

    rows = {
        "plain": lost(),
        "no room": lost(by=certifying(), warning="the disk is full"),
        "argued": lost(by=certifying(), checked=51),
        "certified": lost(by=certifying(), certified=51),
        "payout certified": lost(by=certifying(best=True), certified=5),
    }
    assert {name for name, each in rows.items() if later.can_improve(each)} == redone


BOUNDS = st.sampled_from([None, 5, 51])


@given(st.lists(st.tuples(BOUNDS, BOUNDS, st.integers(1, 3), st.booleans()), min_size=1))
def test_no_attempt_weakens_a_checked_bound_or_is_repeated(attempts):
    merged = row("unwinnable", 5, True)
    for checked, certified, seconds, best in attempts:
        by = certifying(seconds, best)
        old, new = merged, row("unwinnable", 5, True, by, checked, certified)
        merged = merge(old, new)
        assert new.certified_at_most == certified
        for bound in ("checked_at_most", "certified_at_most"):
            before, offered, after = (getattr(each, bound) or 52 for each in (old, new, merged))
            assert after == min(before, offered)
        assert not by.can_improve(merged)


JOBS = st.builds(job, st.integers(1, 3), st.integers(1, 3), st.booleans(), st.sampled_from("12"))
ATTEMPTS_ON_A_LOST_DEAL = st.one_of(
    st.tuples(st.sampled_from(["unknown", "unwinnable"]), st.integers(1, 20), st.just(False)),
    st.just(("unwinnable", 20, True)),
)


@given(st.lists(st.tuples(ATTEMPTS_ON_A_LOST_DEAL, JOBS), min_size=1))
def test_no_attempt_makes_a_row_worse_or_is_repeated(attempts):
    merged, seen = None, []
    for attempt, by in attempts:
        seen.append(row(*attempt, by=by))
        merged = merge(merged, seen[-1]) if merged else seen[-1]
        assert merged.foundation_cards == max(each.foundation_cards for each in seen)
        assert merged.best_proved == any(each.best_proved for each in seen)
        assert (merged.verdict == "unknown") == all(each.verdict == "unknown" for each in seen)
        assert not by.can_improve(merged)


@pytest.mark.parametrize(
    "pair",
    [
        (row("unwinnable", 5), row("winnable", 52, True)),
        (row("unwinnable", 5, True), row("unknown", 6)),
        (row("unwinnable", 5, by=certifying(), checked=8), row("unknown", 9)),
    ],
)
def test_a_contradiction_is_reported(pair):
    for old, new in (pair, pair[::-1]):
        with pytest.raises(CardproofError, match="deal 1 contradict"):
            merge(old, new)
