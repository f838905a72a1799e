"""What the fair player wins, and how its estimates compare with what the games then paid."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from math import sqrt
from statistics import fmean, stdev
from time import process_time
from typing import Final

import click

from cardproof import advise, canfield
from cardproof.canfield.transition import PACK_SIZE, net
from cardproof.cli.options import RuleChoice, SeedRange, rule_options
from cardproof.cli.running import run
from cardproof.player.api import MOST_EFFORT
from cardproof.player.games import turns

_OPENING: Final = 46
_STAGES: Final = (_OPENING, 30, 12, 8, 4)
"""A game gives each stage one estimate: its first with at most that many cards unseen."""


def with_error(values: Sequence[float]) -> str:
    """A mean in dollars, and its standard error."""
    return f"{fmean(values):+.2f} ± {stdev(values) / sqrt(len(values)):.2f}"


def estimates_and_net(start: canfield.State, effort: int) -> tuple[dict[int, float], int]:
    def choose(view: canfield.View) -> tuple[Sequence[canfield.Move], float]:
        advice = advise(view, effort)
        return advice.moves, advice.expected_net

    estimates: dict[int, float] = {}
    for view, _, estimate in turns(start, choose):
        for stage in _STAGES:
            if len(view.unseen) <= stage:
                estimates.setdefault(stage, estimate)
    return estimates, view.net


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-1000", show_default=True)
@rule_options
@click.option("--effort", type=click.IntRange(1, MOST_EFFORT), default=1, show_default=True)
def command(*, seeds: range, rule_choice: RuleChoice, effort: int) -> int:
    """Play each deal on one core. The rules default to antic."""
    if len(seeds) < 2:
        raise click.UsageError("a standard error needs at least two seeds")
    rules, nets, started = rule_choice.resolve("antic"), [], process_time()
    by_stage: dict[int, list[tuple[float, int]]] = defaultdict(list)
    with click.progressbar(seeds, file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:
        for seed in bar:
            estimates, paid = estimates_and_net(canfield.deal(seed=seed, rules=rules), effort)
            nets.append(paid)
            for stage, estimate in estimates.items():
                by_stage[stage].append((estimate, paid))
    milliseconds = 1000 * (process_time() - started) / len(seeds)
    print(f"won, %   {with_error([100 * (paid == net(PACK_SIZE)) for paid in nets]).lstrip('+')}")
    print(f"net, $   {with_error(nets)}")
    print(f"CPU      {milliseconds:.1f} ms a game\n")
    print(f"{'unseen':>7}{'games':>7}{'expected':>10}{'bias':>17}{'RMS error':>11}{'spread':>8}")
    for stage in _STAGES:
        if len(pairs := by_stage[stage]) > 1:
            errors = [estimate - paid for estimate, paid in pairs]
            print(
                f"{stage:7}{len(pairs):7}{fmean(estimate for estimate, _ in pairs):+10.2f}"
                f"{with_error(errors):>17}{sqrt(fmean(error**2 for error in errors)):11.1f}"
                f"{stdev(paid for _, paid in pairs):8.1f}"
            )
    return 0


if __name__ == "__main__":
    run(command, "benchmarks.player")
