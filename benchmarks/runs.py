"""One solver's answers over a range of seeds, and their summary."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from heapq import nlargest
from statistics import median
from typing import Final, NamedTuple

from cardproof.solver import Verdict

_SLOWEST_NAMED: Final = 5
_MOST_SEEDS_NAMED: Final = 40


class Effort(NamedTuple):
    """The arguments of `solve` for each deal."""

    time_limit: float
    memory_limit: int
    best: bool


@dataclass(frozen=True, slots=True, kw_only=True)
class Run:
    seed: int
    verdict: Verdict
    seconds: float
    states: int
    method: str = ""
    foundation_cards: int = 0
    best_proved: bool = False


def total_seconds(runs: Sequence[Run]) -> float:
    return sum(run.seconds for run in runs)


def undecided_seeds(runs: Sequence[Run]) -> list[int]:
    return [run.seed for run in runs if run.verdict is Verdict.UNKNOWN]


def summary(runs: Sequence[Run], *, names_seeds: bool = True) -> Iterator[tuple[str, str]]:
    """Labels and their figures."""
    counts = Counter(run.verdict for run in runs)
    undecided = undecided_seeds(runs)
    slowest = nlargest(_SLOWEST_NAMED, runs, key=lambda run: run.seconds)
    middle = median(run.seconds for run in runs)
    by_verdict = ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in Verdict)
    yield "verdicts", f"{by_verdict} ({1 - len(undecided) / len(runs):.2%} decided)"
    yield "time", f"total {total_seconds(runs):.3f} s, median {1000 * middle:.3f} ms"
    if names_seeds:
        yield "slowest", ", ".join(f"seed {run.seed} ({run.seconds:.3f} s)" for run in slowest)
        yield "undecided", seed_list(undecided)
    else:
        yield "unknown", f"{len(undecided) / len(runs):.2%} of {len(runs):,} deals"
    yield "states", f"{sum(run.states for run in runs):,}"


def seed_list(seeds: Sequence[int]) -> str:
    named = ", ".join(map(str, seeds[:_MOST_SEEDS_NAMED])) or "none"
    more = len(seeds) - _MOST_SEEDS_NAMED
    return f"{named} and {more:,} more" if more > 0 else named
