"""`make bench`: the solver's time, states and memory over a range of seeds."""

import csv
import io
import os
import resource
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import BinaryIO

import click

from benchmarks.reference import VERDICTS_FILE, Known, contradictions, known_answers
from benchmarks.runs import Run, seed_list, summary, total_seconds
from benchmarks.solvitaire import TIMEOUT_MILLISECONDS, Solvitaire
from cardproof import __version__, canfield
from cardproof.cli.main import run
from cardproof.cli.options import RuleChoice, SeedRange, limit_options, rule_options
from cardproof.cli.terminal import plain_warnings
from cardproof.files import atomic_writer
from cardproof.solver import Result, Verdict
from cardproof.solver.api import solve_without
from cardproof.solver.limits import check_limits
from cardproof.solver.methods import METHODS


@dataclass(slots=True)
class Measurements:
    ours: list[Run] = field(default_factory=list)
    results: list[Result] = field(default_factory=list)
    theirs: list[Run] = field(default_factory=list)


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
@click.option("--csv", "csv_path", metavar="PATH", help="Write a row for each seed.")
@click.option(
    "--solvitaire",
    type=click.Path(exists=True, dir_okay=False, executable=True),
    help="Run this Solvitaire binary on each deal too.",
)
def command(
    *,
    seeds: range,
    rule_choice: RuleChoice,
    time_limit: float,
    memory_limit: int,
    best: bool,
    without: tuple[str, ...],
    csv_path: str | None,
    solvitaire: str | None,
) -> int:
    """Time the solver on one core. The rules default to solvitaire.

    Exits 1 if an answer contradicts the reference verdicts or Solvitaire.
    """
    check_limits(time_limit, memory_limit)
    rules, measured = rule_choice.resolve("solvitaire"), Measurements()
    peer = Solvitaire.for_deals(os.path.abspath(solvitaire), rules, seeds) if solvitaire else None
    with ExitStack() as stack:
        stack.enter_context(plain_warnings())
        # Opened first, so that a bad path does not waste a long run.
        table = stack.enter_context(atomic_writer(csv_path)) if csv_path else None
        bar = click.progressbar(seeds, file=sys.stderr, hidden=not sys.stderr.isatty())
        for seed in stack.enter_context(bar):
            started = perf_counter()
            result = solve_without(
                canfield.deal(seed=seed, rules=rules),
                without,
                time_limit=time_limit,
                memory_limit=memory_limit,
                best=best,
            )
            seconds = perf_counter() - started
            measured.results.append(replace(result, moves=()))  # lines would swell peak memory
            measured.ours.append(
                Run(seed=seed, verdict=result.verdict, seconds=seconds, states=result.states)
            )
            if peer is not None:
                measured.theirs.append(peer.run(seed))
        if table is not None:
            _write_csv(table, measured)

    click.echo(
        f"Rules {rules if rules.name == 'custom' else rules.name}, seeds {seeds[0]}-{seeds[-1]}, "
        f"{time_limit:g} s and {memory_limit} MB a deal"
        + "".join(f", without {name}" for name in without)
    )
    _print_figures(measured, best=best)
    return _print_agreement(measured, known_answers(rules))


def _print_figures(measured: Measurements, *, best: bool) -> None:
    _print_block(
        f"cardproof {__version__}, {measured.results[0].backend}; times include dealing and replay",
        [
            *summary(measured.ours),
            ("peak memory", f"{_peak_megabytes():.0f} MB, the whole process"),
            *(_payouts(measured) if best else ()),
        ],
    )
    if measured.theirs:
        _print_block(
            f"Solvitaire, smart-solvability, timeout {TIMEOUT_MILLISECONDS} ms; "
            "times are its own, for search alone",
            summary(measured.theirs),
        )
        ratio = total_seconds(measured.theirs) / total_seconds(measured.ours)
        click.echo(f"\nRatio of total times, Solvitaire to cardproof: {ratio:.1f}")


def _payouts(measured: Measurements) -> Iterator[tuple[str, str]]:
    lost = {
        ours.seed: result.best_proved
        for ours, result in zip(measured.ours, measured.results, strict=True)
        if result.verdict is Verdict.UNWINNABLE
    }
    proved = sum(lost.values())
    share = f" ({proved / len(lost):.1%})" if lost else ""
    yield "best payout", f"proved for {proved:,} of {len(lost):,} lost deals{share}"
    yield "not proved", seed_list([seed for seed, is_proved in lost.items() if not is_proved])


def _print_agreement(measured: Measurements, reference: dict[int, Known]) -> int:
    witnesses = {VERDICTS_FILE.name: reference}
    if measured.theirs:
        witnesses["Solvitaire"] = {theirs.seed: Known(theirs.verdict) for theirs in measured.theirs}
    status = 0
    click.echo()
    for name, answers in witnesses.items():
        pairs = [
            (ours.seed, result, answers[ours.seed])
            for ours, result in zip(measured.ours, measured.results, strict=True)
            if ours.seed in answers
        ]
        decided = sum(Verdict.UNKNOWN not in (ours.verdict, k.verdict) for _, ours, k in pairs)
        faults = [
            f"  seed {seed}: {fault}"
            for seed, result, known in pairs
            for fault in contradictions(result, known)
        ]
        click.echo(f"Against {name}: {decided:,} verdicts compared, {len(faults)} contradicted")
        for fault in faults:
            click.echo(fault)
            status = 1
    return status


def _print_block(title: str, figures: Iterable[tuple[str, str]]) -> None:
    click.echo(f"\n{title}")
    for label, figure in figures:
        click.echo(f"  {label:13}{figure}")


def _write_csv(file: BinaryIO, measured: Measurements) -> None:
    rows: list[dict[str, object]] = [
        {
            "seed": ours.seed,
            "verdict": ours.verdict,
            "seconds": f"{ours.seconds:.6f}",
            "states": ours.states,
            "method": result.method,
            "foundation_cards": result.foundation_cards,
            "best_proved": result.best_proved,
        }
        for ours, result in zip(measured.ours, measured.results, strict=True)
    ]
    for row, theirs in zip(rows, measured.theirs, strict=False):
        row |= {"solvitaire_verdict": theirs.verdict, "solvitaire_seconds": theirs.seconds}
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
