"""`make bench`: the solver's time, states and memory over a range of seeds."""

import csv
import io
import os
import resource
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from itertools import product
from typing import BinaryIO

import click
from click.core import ParameterSource

from benchmarks.installation import installation
from benchmarks.measuring import Measurements, Peer
from benchmarks.reference import contradictions
from benchmarks.runs import Effort, Run, seed_list, summary, total_seconds
from benchmarks.solvitaire import Solvitaire
from benchmarks.sweep import (
    FAMILY_SIZE,
    SWEEP_SECONDS,
    SWEEP_SEEDS,
    as_flags,
    original_rules,
    sampled_rules,
    worst,
)
from cardproof import __version__
from cardproof.cli.options import RuleChoice, SeedRange, limit_options, rule_options
from cardproof.cli.running import run
from cardproof.cli.terminal import plain_warnings
from cardproof.errors import InvalidInputError
from cardproof.files import atomic_writer
from cardproof.solver import Verdict
from cardproof.solver.api import BACKEND
from cardproof.solver.limits import check_limits
from cardproof.solver.methods import METHODS

_PROGRAM = click.Path(exists=True, dir_okay=False, executable=True)


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-300", show_default=True)
@rule_options
@limit_options(seconds=10)
@click.option("--best", is_flag=True, help="Also maximise the payout of lost deals.")
@click.option(
    "--without",
    type=click.Choice(list(METHODS)),
    multiple=True,
    help="Switch a method off. May be repeated.",
)
@click.option(
    "--sweep",
    is_flag=True,
    help="Run the 96 rule sets of 0.1.0, and name the worst. "
    f"The defaults are then {len(SWEEP_SEEDS)} seeds and {SWEEP_SECONDS} s.",
)
@click.option(
    "--sample",
    type=click.IntRange(1, FAMILY_SIZE),
    metavar="N",
    help="Sweep N rule sets drawn from the whole family instead. The first seed fixes the draw.",
)
@click.option("--csv", "csv_path", metavar="PATH", help="Write a row for each deal.")
@click.option("--solvitaire", type=_PROGRAM, help="Run this Solvitaire binary on each deal too.")
@click.option(
    "--against",
    type=_PROGRAM,
    metavar="PYTHON",
    help="Run the cardproof that this Python has installed on each deal too.",
)
def command(
    *,
    seeds: range,
    rule_choice: RuleChoice,
    time_limit: float,
    memory_limit: int,
    best: bool,
    without: tuple[str, ...],
    sweep: bool,
    sample: int | None,
    csv_path: str | None,
    solvitaire: str | None,
    against: str | None,
) -> int:
    """Time the solver on one core. The rules default to solvitaire.

    Exits 1 if an answer contradicts the reference verdicts or another solver.
    """
    check_limits(time_limit, memory_limit)
    if sweep := sweep or sample is not None:
        if rule_choice.given or solvitaire:
            raise InvalidInputError("a sweep sets the rules: drop the rule flags and --solvitaire")
        seeds = SWEEP_SEEDS if _is_default("seeds") else seeds
        time_limit = SWEEP_SECONDS if _is_default("time_limit") else time_limit
        rule_sets = sampled_rules(sample, seeds[0]) if sample else original_rules()
        subject = f"{len(rule_sets):,} rule sets of {'the whole family' if sample else '0.1.0'}"
    else:
        rule_sets = [rules := rule_choice.resolve("solvitaire")]
        subject = f"Rules {rules if rules.name == 'custom' else rules.name}"

    effort = Effort(time_limit, memory_limit, best)
    peers: list[Peer] = []
    with ExitStack() as stack:
        stack.enter_context(plain_warnings())
        if solvitaire:
            peers.append(Solvitaire.for_deals(os.path.abspath(solvitaire), rule_sets[0], seeds))
        if against:
            peers.append(stack.enter_context(installation(os.path.abspath(against), effort)))
        # Opened first, so that a bad path does not waste a long run.
        table = stack.enter_context(atomic_writer(csv_path)) if csv_path else None
        measured = [Measurements(rules, peers) for rules in rule_sets]
        bar = click.progressbar(
            ((each, seed) for each in measured for seed in seeds),
            length=len(measured) * len(seeds),
            file=sys.stderr,
            hidden=not sys.stderr.isatty(),
        )
        for each, seed in stack.enter_context(bar):
            each.add(seed, effort, without)
        if table is not None:
            _write_csv(table, measured, names_rules=sweep)

    click.echo(
        f"{subject}, seeds {seeds[0]}-{seeds[-1]}, {time_limit:g} s and {memory_limit} MB a deal"
        + "".join(f", without {name}" for name in without)
    )
    _print_figures(measured, peers, best=best, names_seeds=not sweep)
    if sweep:
        click.echo("\n  ".join(("\nThe worst rule sets", *worst(measured))))
    return _print_agreement(measured, names_rules=sweep)


def _is_default(option: str) -> bool:
    return click.get_current_context().get_parameter_source(option) is ParameterSource.DEFAULT


def _print_figures(
    measured: Sequence[Measurements], peers: Sequence[Peer], *, best: bool, names_seeds: bool
) -> None:
    ours = [run for each in measured for run in each.ours]
    _print_block(
        f"cardproof {__version__}, {BACKEND}; times include dealing and replay",
        [
            *summary(ours, names_seeds=names_seeds),
            ("peak memory", f"{_peak_megabytes():.0f} MB, the whole process"),
            *(_payouts(ours, names_seeds=names_seeds) if best else ()),
        ],
    )
    for peer in peers:
        theirs = [run for each in measured for run in each.theirs[peer.name]]
        _print_block(peer.title, summary(theirs, names_seeds=names_seeds))
        ratio = total_seconds(theirs) / total_seconds(ours)
        click.echo(f"\nRatio of total times, {peer.name} to cardproof: {ratio:.1f}")


def _payouts(runs: Sequence[Run], *, names_seeds: bool) -> Iterator[tuple[str, str]]:
    lost = [run for run in runs if run.verdict is Verdict.UNWINNABLE]
    proved = sum(run.best_proved for run in lost)
    share = f" ({proved / len(lost):.1%})" if lost else ""
    yield "best payout", f"proved for {proved:,} of {len(lost):,} lost deals{share}"
    if names_seeds:
        yield "not proved", seed_list([run.seed for run in lost if not run.best_proved])


def _print_agreement(measured: Sequence[Measurements], *, names_rules: bool) -> int:
    compared, faults = Counter[str](), defaultdict[str, list[str]](list)
    for each in measured:
        where = f" with {as_flags(each.rules)}" if names_rules else ""
        for (name, answers), ours in product(each.witnesses(), each.ours):
            known = answers.get(ours.seed)
            compared[name] += bool(known and Verdict.UNKNOWN not in (ours.verdict, known.verdict))
            for fault in contradictions(ours, known) if known else ():
                faults[name].append(f"  seed {ours.seed}{where}: {fault}")
    click.echo()
    for name, count in compared.items():
        click.echo(f"Against {name}: {count:,} verdicts compared, {len(faults[name])} contradicted")
        for fault in faults[name]:
            click.echo(fault)
    return int(any(faults.values()))


def _print_block(title: str, figures: Iterable[tuple[str, str]]) -> None:
    click.echo(f"\n{title}")
    for label, figure in figures:
        click.echo(f"  {label:13}{figure}")


def _write_csv(file: BinaryIO, measured: Sequence[Measurements], *, names_rules: bool) -> None:
    rows = [
        row | ({"rules": as_flags(each.rules)} if names_rules else {})
        for each in measured
        for row in each.rows()
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    file.write(text.getvalue().encode())


def _peak_megabytes() -> float:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 2**20 if sys.platform == "darwin" else peak / 2**10


if __name__ == "__main__":
    run(command, "bench")
