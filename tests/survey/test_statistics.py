from statistics import fmean, stdev

import pytest

from cardproof import Verdict
from cardproof.canfield import Rules
from cardproof.survey.statistics import Group, summary_of, wilson


def summary(*groups):
    return summary_of(Rules(), ("1",), [Group(Verdict(v), *rest, 0.0) for v, *rest in groups])


@pytest.mark.parametrize(
    ("wins", "deals", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
    ],
)
def test_wilson_interval(wins, deals, expected):
    assert wilson(wins, deals) == pytest.approx(expected, abs=5e-5)


def test_unknown_deals_count_both_ways():
    found = summary(
        ("winnable", 52, True, 70), ("unwinnable", 3, False, 20), ("unknown", 9, False, 10)
    )
    assert found.interval == (wilson(70, 100)[0], wilson(80, 100)[1])
    assert summary(("unknown", 1, False, 7)).interval == (0, 1)


def test_mean_payout_is_exact_when_every_deal_is_proved():
    found = summary(("winnable", 52, True, 2), ("unwinnable", 4, True, 3))
    nets = [450, 450, -30, -30, -30]
    assert found.mean_net == (fmean(nets), fmean(nets))
    assert found.mean_net_error == pytest.approx(stdev(nets) / 5**0.5)
    assert found.best_proved == 5


def test_each_loss_is_certified_or_needs_an_argument_or_is_unchecked():
    bounds = {1: (51, 51), 2: (4, 4), 4: (4, 51), 8: (4, None), 16: (None, None)}
    groups = [
        Group(Verdict.UNWINNABLE, 4, True, deals, 0.0, *pair) for deals, pair in bounds.items()
    ]
    found = summary_of(Rules(), ("1",), groups)
    assert (found.certified, found.needs_argument, found.unchecked) == (7, 8, 16)
    assert found.best_certified == 2


def test_mean_payout_is_bounded_when_not():
    found = summary(("unwinnable", 4, False, 1), ("unknown", 10, False, 1))
    assert found.mean_net == ((-30 + 0) / 2, (205 + 450) / 2)
    assert found.best_proved == 0
