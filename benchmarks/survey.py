"""How a survey scales with cores and with seeds: `python -m benchmarks.survey`."""

import platform
import resource
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import click

from cardproof import survey
from cardproof.canfield import Rules
from cardproof.cli.options import RuleChoice, SeedRange, rule_options
from cardproof.cli.running import run
from cardproof.machine import cores

# Short, because the search is not what the memory runs measure.
_MEMORY_RUN_TIME_LIMIT = 0.02


class Measurement(NamedTuple):
    summary: survey.Summary
    seconds: float
    own_cpu_seconds: float
    worker_cpu_seconds: float
    own_megabytes: float
    worker_megabytes: float


def measure(
    rules: Rules, seeds: range, jobs: int, time_limit: float, certify: bool = False
) -> Measurement:
    """One survey and its export, in a fresh process so that the peak memory is its own."""
    with ProcessPoolExecutor(1, get_context("spawn")) as process:
        return process.submit(_measure_here, rules, seeds, jobs, time_limit, certify).result()


def _measure_here(
    rules: Rules, seeds: range, jobs: int, time_limit: float, certify: bool
) -> Measurement:
    with TemporaryDirectory() as folder:
        db = Path(folder, "survey.db")
        started = perf_counter()
        summary = survey.run(
            db, seeds, rules=rules, jobs=jobs, time_limit=time_limit, certify=certify
        )
        seconds = perf_counter() - started
        survey.write_csv(db, Path(folder, "survey.csv"))
    own, workers = map(resource.getrusage, (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
    per_megabyte = 2**20 if sys.platform == "darwin" else 2**10
    peaks = own.ru_maxrss / per_megabyte, workers.ru_maxrss / per_megabyte
    cpu_seconds = own.ru_utime + own.ru_stime, workers.ru_utime + workers.ru_stime
    return Measurement(summary, seconds, *cpu_seconds, *peaks)


def time_certifying(rules: Rules, seeds: range, time_limit: float) -> None:
    click.echo("certify  wall ms a deal  CPU ms a deal  worker MB  unwinnable  certified")
    for certify in (False, True):
        found = measure(rules, seeds, 1, time_limit, certify)
        cpu_seconds = found.own_cpu_seconds + found.worker_cpu_seconds
        click.echo(
            f"{'yes' if certify else 'no':7}  {1000 * found.seconds / len(seeds):14.2f}  "
            f"{1000 * cpu_seconds / len(seeds):13.2f}  {found.worker_megabytes:9.1f}  "
            f"{found.summary.unwinnable:10}  {found.summary.certified:9}"
        )


@click.command()
@click.option("--seeds", type=SeedRange(), default="1-20000", show_default=True)
@rule_options
@click.option("--jobs", type=click.IntRange(2), default=2, show_default=True)
@click.option("--time-limit", type=float, default=60.0, show_default=True)
@click.option(
    "--memory-seeds",
    type=click.IntRange(1),
    default=20_000,
    show_default=True,
    help="Compare peak memory at this many seeds and at ten times as many.",
)
@click.option("--certify", is_flag=True, help="Instead, time one job with and without certifying.")
def command(
    seeds: range,
    rule_choice: RuleChoice,
    jobs: int,
    time_limit: float,
    memory_seeds: int,
    certify: bool,
) -> None:
    """Time several jobs against one, then compare peak memory. The rules default to solvitaire."""
    rules = rule_choice.resolve("solvitaire")
    click.echo(f"{platform.platform()}, {cores()} cores, Python {platform.python_version()}")
    click.echo(f"{rules.name} rules, seeds {seeds[0]}-{seeds[-1]}, {time_limit:g} s a deal")
    if certify:
        time_certifying(rules, seeds, time_limit)
        return
    click.echo("jobs  wall s  solver s  parent CPU s  winnable  unknown")
    seconds = []
    for count in (1, jobs):
        summary, wall, own_cpu, *_ = measure(rules, seeds, count, time_limit)
        seconds.append(wall)
        click.echo(
            f"{count:4}  {wall:6.1f}  {summary.seconds:8.1f}  {own_cpu:12.1f}  "
            f"{summary.winnable:8}  {summary.unknown:7}"
        )
    click.echo(f"{jobs} jobs run {seconds[0] / seconds[1]:.2f} times as fast as one\n")

    click.echo("Peak memory: the parent dispatches, stores and exports; a worker searches")
    peaks = []
    for count in (memory_seeds, 10 * memory_seeds):
        *_, peak, worker_peak = measure(rules, range(1, count + 1), jobs, _MEMORY_RUN_TIME_LIMIT)
        peaks.append(peak)
        click.echo(f"{count:10,} seeds  parent {peak:6.1f} MB  worker {worker_peak:6.1f} MB")
    click.echo(f"Ten times the seeds take {peaks[1] / peaks[0]:.2f} times the parent's memory")


if __name__ == "__main__":
    run(command, "python -m benchmarks.survey")
