"""Solves a range of seeds, writes and checks each certificate, and reports sizes and times.

python -m benchmarks.certificates --seeds 1-300 --rules solvitaire
"""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

import click

from benchmarks.runs import seed_list
from cardproof import Check, Verdict, canfield, check, solve
from cardproof.cli.options import RuleChoice, SeedRange, limit_options, rule_options
from cardproof.cli.running import run
from cardproof.cli.terminal import plain_warnings
from cardproof.solver.limits import check_limits


@dataclass(frozen=True, slots=True, kw_only=True)
class Trial:
    seed: int
    finding: Check
    is_confirmed: bool
    size: int
    write_seconds: float
    check_seconds: float


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-300", show_default=True)
@rule_options
@limit_options(seconds=10)
@click.option("--best", is_flag=True, help="Certify the best payout of lost deals.")
def command(
    *, seeds: range, rule_choice: RuleChoice, time_limit: float, memory_limit: int, best: bool
) -> int:
    """Certify and check each deal on one core. The rules default to solvitaire.

    Exits 1 if a certificate does not confirm the solver's verdict.
    """
    check_limits(time_limit, memory_limit)
    rules, trials, undecided = rule_choice.resolve("solvitaire"), [], []
    bar = click.progressbar(seeds, file=sys.stderr, hidden=not sys.stderr.isatty())
    with plain_warnings(), TemporaryDirectory() as folder, bar:
        for seed in bar:
            state, path = canfield.deal(seed=seed, rules=rules), Path(folder, "certificate")
            started = perf_counter()
            result = solve(
                state, time_limit=time_limit, memory_limit=memory_limit, best=best, certificate=path
            )
            written = perf_counter()
            if result.verdict is Verdict.UNKNOWN:
                undecided.append(seed)
                continue
            finding = check(path)
            trials.append(
                Trial(
                    seed=seed,
                    finding=finding,
                    is_confirmed=finding.holds
                    and (finding.state, finding.verdict) == (state, result.verdict.value),
                    size=path.stat().st_size,
                    write_seconds=written - started - result.seconds,
                    check_seconds=perf_counter() - written,
                )
            )
            path.unlink()

    click.echo(
        f"Rules {rules if rules.name == 'custom' else rules.name}, seeds {seeds[0]}-{seeds[-1]}, "
        f"{time_limit:g} s and {memory_limit} MB a deal"
    )
    failed = [trial for trial in trials if not trial.is_confirmed]
    click.echo(f"{len(trials) - len(failed):,} of {len(trials):,} certificates hold")
    click.echo(f"undecided: {seed_list(undecided)}")
    for verdict in "winnable", "unwinnable":
        if group := [trial for trial in trials if trial.finding.verdict == verdict]:
            click.echo("\n  ".join([f"{len(group):,} {verdict}", *_figures(group)]))
    for trial in failed:
        click.echo(f"seed {trial.seed} FAILS: {trial.finding.reason}")
    return 1 if failed else 0


def _figures(trials: Sequence[Trial]) -> Iterator[str]:
    largest = max(trials, key=lambda trial: trial.size)
    checking = sum(trial.check_seconds for trial in trials)
    yield (
        f"size: median {median(trial.size for trial in trials):,.0f} bytes, "
        f"largest {largest.size:,} (seed {largest.seed})"
    )
    yield f"writing: total {sum(trial.write_seconds for trial in trials):.3f} s"
    yield f"checking: total {checking:.3f} s, longest {max(t.check_seconds for t in trials):.3f} s"
    counts = [trial.finding.positions for trial in trials]
    if any(counts):
        yield (
            f"positions: median {median(counts):,.0f}, largest {max(counts):,}; "
            f"{sum(trial.size for trial in trials) / sum(counts):.1f} bytes each, "
            f"checked in {1e6 * checking / sum(counts):.2f} microseconds each"
        )
        outside = [trial.seed for trial in trials if trial.finding.theorem is None]
        yield f"under the theorem: {1 - len(outside) / len(trials):.1%}"
        yield f"outside it: {seed_list(outside)}"
        uses = Counter(name for trial in trials for name in trial.finding.reductions)
        yield "reductions: " + ", ".join(f"{name} {count}" for name, count in uses.items())


if __name__ == "__main__":
    run(command, "benchmarks.certificates")
