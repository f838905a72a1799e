"""The figures that a survey reports."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from cardproof._pickles import reads_older_pickles
from cardproof.canfield import Rules, transition
from cardproof.solver import Verdict
from cardproof.survey.records import Numbering, Player, most_cards_possible

_Z_95 = NormalDist().inv_cdf(0.975)


class Group(NamedTuple):
    """The deals that ended alike."""

    verdict: Verdict
    foundation_cards: int
    best_proved: bool
    deals: int
    seconds: float
    checked_at_most: int | None = None
    certified_at_most: int | None = None


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True)
class Summary:
    """The results for a range of seeds."""

    rules: Rules
    versions: tuple[str, ...]
    """The versions of the solver or the player that gave these results."""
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
    certified: int = 0
    """The losses with a checked certificate that a machine-checked theorem covers."""
    needs_argument: int = 0
    """The other losses with a checked certificate: it holds, but needs a written argument."""
    best_certified: int = 0
    """The certified losses for which the theorem covers the best payout too."""
    player: str | None = None
    """Whose games these are; None for the solver, which sees every card."""
    effort: int | None = None
    """How hard the fair player thought."""
    pysol: bool = False
    """Whether the deals are PySolFC's games, not seeds."""

    @property
    def won(self) -> int:
        """The games that a player won; the same as `winnable`."""
        return self.winnable

    @property
    def unchecked(self) -> int:
        """The losses with no checked certificate."""
        return self.unwinnable - self.certified - self.needs_argument


def wilson(successes: int, trials: int) -> tuple[float, float]:
    """The 95% Wilson score interval."""
    centre = successes + _Z_95**2 / 2
    reach = _Z_95 * sqrt(successes * (trials - successes) / trials + _Z_95**2 / 4)
    scale = trials + _Z_95**2
    return (
        0.0 if successes == 0 else (centre - reach) / scale,
        1.0 if successes == trials else (centre + reach) / scale,
    )


def paired_interval(gains: int, losses: int, pairs: int) -> tuple[float, float]:
    """Bonett and Price's 95% interval for the difference of two paired proportions.

    It is Wald's, after one pair is added to each of the two kinds that disagree.
    """
    gain, loss = (gains + 1) / (pairs + 2), (losses + 1) / (pairs + 2)
    reach = _Z_95 * sqrt((gain + loss - (gain - loss) ** 2) / (pairs + 2))
    return max(-1.0, gain - loss - reach), min(1.0, gain - loss + reach)


def mean_and_error(counts: Counter[int]) -> tuple[float, float]:
    """The mean of the counted values, and its standard error."""
    total = counts.total()
    mean = sum(value * count for value, count in counts.items()) / total
    squares = sum((value - mean) ** 2 * count for value, count in counts.items())
    return mean, sqrt(squares / max(1, total - 1) / total)


def count_verdicts(groups: Iterable[Group]) -> Counter[Verdict]:
    counts = Counter[Verdict]()
    for group in groups:
        counts[group.verdict] += group.deals
    return counts


def summary_of(
    rules: Rules,
    versions: tuple[str, ...],
    groups: list[Group],
    player: Player | None = None,
    numbering: Numbering = Numbering.SEEDS,
) -> Summary:
    counts = count_verdicts(groups)
    deals, won, unknown = counts.total(), counts[Verdict.WINNABLE], counts[Verdict.UNKNOWN]
    reached = Counter[int]()
    for group in groups:
        reached[transition.net(group.foundation_cards)] += group.deals
    least, error = mean_and_error(reached)
    most = least if player else sum(_most_net(group) * group.deals for group in groups) / deals
    most_won = won if player else won + unknown  # a player's game that is not won is lost
    checked = sum(group.deals for group in groups if group.checked_at_most is not None)
    certified = sum(group.deals for group in groups if group.certified_at_most is not None)
    return Summary(
        rules=rules,
        versions=versions,
        deals=deals,
        winnable=won,
        unwinnable=counts[Verdict.UNWINNABLE],
        unknown=unknown,
        interval=(wilson(won, deals)[0], wilson(most_won, deals)[1]),
        best_proved=sum(group.deals for group in groups if group.best_proved),
        mean_net=(least, most),
        mean_net_error=error,
        seconds=sum(group.seconds for group in groups),
        certified=certified,
        needs_argument=checked - certified,
        best_certified=sum(
            group.deals for group in groups if group.certified_at_most == group.foundation_cards
        ),
        player=player.name if player else None,
        effort=player.effort if player else None,
        pysol=numbering is Numbering.PYSOL,
    )


def _most_net(group: Group) -> int:
    return transition.net(
        most_cards_possible(group.verdict, group.foundation_cards, group.best_proved)
    )
