"""The figures that a survey reports."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from cardproof.canfield import Rules, transition
from cardproof.solver import Verdict
from cardproof.survey.records import most_cards_possible

_Z_95 = NormalDist().inv_cdf(0.975)


class Group(NamedTuple):
    """The deals that ended alike."""

    verdict: Verdict
    foundation_cards: int
    best_proved: bool
    deals: int
    seconds: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """The results for a range of seeds, for a player who sees every card."""

    rules: Rules
    versions: tuple[str, ...]
    """The versions of the solver that gave these results."""
    deals: int
    winnable: int
    unwinnable: int
    unknown: int
    interval: tuple[float, float]
    """The 95% Wilson interval of the win rate: unknown deals lose at one end, win at the other."""
    best_proved: int
    """The deals whose best payout is proved."""
    mean_net: tuple[float, float]
    """Bounds on the mean best payout of these deals, less the pack; equal if all are proved."""
    mean_net_error: float
    """The standard error of the lower bound, as an estimate for all deals."""
    seconds: float
    """The solver's time on the attempts that gave the verdicts."""


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    centre = successes + _Z_95**2 / 2
    reach = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return (
        0.0 if successes == 0 else (centre - reach) / scale,
        1.0 if successes == trials else (centre + reach) / scale,
    )


def count_verdicts(groups: Iterable[Group]) -> Counter[Verdict]:
    counts = Counter[Verdict]()
    for group in groups:
        counts[group.verdict] += group.deals
    return counts


def summary_of(rules: Rules, versions: tuple[str, ...], groups: list[Group]) -> Summary:
    counts = count_verdicts(groups)
    deals, won, unknown = counts.total(), counts[Verdict.WINNABLE], counts[Verdict.UNKNOWN]
    reached = [(transition.net(group.foundation_cards), group.deals) for group in groups]
    least = sum(net * count for net, count in reached) / deals
    most = sum(_most_net(group) * group.deals for group in groups) / deals
    variance = sum((net - least) ** 2 * count for net, count in reached) / max(1, deals - 1)
    return Summary(
        rules=rules,
        versions=versions,
        deals=deals,
        winnable=won,
        unwinnable=counts[Verdict.UNWINNABLE],
        unknown=unknown,
        interval=(wilson(won, deals)[0], wilson(won + unknown, deals)[1]),
        best_proved=sum(group.deals for group in groups if group.best_proved),
        mean_net=(least, most),
        mean_net_error=sqrt(variance / deals),
        seconds=sum(group.seconds for group in groups),
    )


def _most_net(group: Group) -> int:
    return transition.net(
        most_cards_possible(group.verdict, group.foundation_cards, group.best_proved)
    )
