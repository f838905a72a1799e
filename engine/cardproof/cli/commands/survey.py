"""`cardproof survey`."""

import logging
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from math import ceil, inf
from time import monotonic
from typing import TYPE_CHECKING

import click

from cardproof.cli.options import (
    RuleChoice,
    SeedRange,
    flags_given,
    limit_options,
    rule_options,
    state_limit_option,
)

if TYPE_CHECKING:
    from cardproof.survey import Progress

_LOG_LINE_SECONDS = 10
_FOR_THE_SOLVER = ("best", "certify", "time_limit", "memory_limit", "state_limit")
_FOR_A_RUN = (*_FOR_THE_SOLVER[2:], "certify", "keep", "player", "effort", "jobs", "scheduler")

_EXAMPLES = """\b
Examples:
  cardproof survey --seeds 1-10000 --rules solvitaire --db solvitaire.db --certify
  cardproof survey --seeds 1-500 --db antic.db --time-limit 5 --csv antic.csv
  cardproof survey --seeds 1-500 --db antic.db --time-limit 5 --best --plot antic.png
  cardproof survey --seeds 1-5000 --rules antic-draw1 --player fair --db casino.db
  cardproof survey --pysol 1-32000 --db pysol.db
  cardproof survey --seeds 1-1000 --rules rainbow --db rainbow.db --keep --state-limit 1000000
  cardproof survey --db rainbow.db
"""


@click.command(epilog=_EXAMPLES)
@click.option("--seeds", type=SeedRange(), help="The seeds, both ends included.")
@click.option(
    "--pysol", type=SeedRange(), help="PySolFC's games instead. The rules default to pysol."
)
@click.option("--db", metavar="PATH", required=True, help="The SQLite file to create or continue.")
@rule_options
@click.option(
    "--player",
    type=click.Choice(["fair", "greedy"]),
    help="Instead of solving each deal, play it without seeing the hidden cards.",
)
@click.option("--effort", type=int, metavar="N", help="How hard the fair player thinks, 1 to 10.")
@click.option("--best", is_flag=True, help="Also find the best payout of each lost deal.")
@click.option("--certify", is_flag=True, help="Check a certificate of each loss before storing it.")
@click.option("--keep", is_flag=True, help="Certify, and store each deal's line and certificate.")
@limit_options(megabytes=None)
@state_limit_option
@click.option("--jobs", type=int, metavar="N", help="Deals at a time.  [default: every core]")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster.")
@click.option("--csv", metavar="PATH", help="Export one row for each seed; - is standard output.")
@click.option("--plot", metavar="PATH", help="Draw difficulty and payout as .png, .svg or .pdf.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    *,
    seeds: range | None,
    pysol: range | None,
    db: str,
    rule_choice: RuleChoice,
    player: str | None,
    effort: int | None,
    best: bool,
    certify: bool,
    keep: bool,
    time_limit: float,
    memory_limit: int | None,
    state_limit: int | None,
    jobs: int | None,
    scheduler: str | None,
    csv: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Solve or play a range of seeds and report the win rate.

    However it is stopped, the same command goes on from there. Larger limits retry only the
    deals that are still open. With no seeds, it reports on all that the file holds.

    `cardproof check` confirms a survey's rows, and `cardproof compare` sets surveys side by side.
    """
    from cardproof import survey
    from cardproof.cli.options.exports import Exports
    from cardproof.cli.terminal.survey_report import Report
    from cardproof.survey.api import EVERY_SEED, open_store

    if seeds and pysol:
        raise click.UsageError("give --seeds or --pysol, not both")
    seeds = seeds or pysol
    if not seeds and (rule_choice.given or flags_given(*_FOR_A_RUN) or not os.path.exists(db)):
        raise click.UsageError(
            "name the deals with --seeds A-B or --pysol A-B; "
            "--db alone reports on a survey that exists"
        )
    _check_flags(player, effort)
    exports, pace = Exports(csv, plot, databases=[db]), _Pace(shows_unknown=player is None)
    if seeds:
        _log_only_our_warnings()
        with _progress_bar(pace) if sys.stderr.isatty() else _progress_lines(pace) as show:
            summary = survey.run(
                db,
                seeds,
                pysol=bool(pysol),
                rules=rule_choice.resolve("pysol" if pysol else "antic"),
                player=player,
                effort=effort,
                best=best,
                certify=certify,
                keep=keep,
                time_limit=time_limit,
                memory_limit=memory_limit,
                state_limit=state_limit,
                jobs=jobs,
                scheduler=scheduler,
                progress=show,
            )
    with open_store(db, seeds or EVERY_SEED) as store:
        if not seeds:
            seeds = store.span(EVERY_SEED)
            summary, best = store.summary(seeds), best or store.has_any(seeds, "best_effort")
        state_limits = sorted(store.state_limits(seeds))
    exports.write(
        *(partial(each, db, seeds=seeds) for each in (survey.write_csv, survey.write_plot))
    )
    report = Report(summary, seeds, best, certify or keep, summary.deals - pace.total, state_limits)
    click.echo(report.as_json() if as_json else report.as_text(), err=exports.use_standard_output)


def _check_flags(player: str | None, effort: int | None) -> None:
    if effort is not None and player != "fair":
        raise click.UsageError("--effort needs --player fair")
    if player is not None and (flags := flags_given(*_FOR_THE_SOLVER)):
        raise click.UsageError(f"--player does not take the solver's {flags}")


def _log_only_our_warnings() -> None:
    """Dask logs tracebacks for faults that the survey reports in one line."""
    logging.getLogger().addHandler(logging.NullHandler())
    if logging.lastResort:  # it follows sys.stderr, which the progress bar replaces
        logging.getLogger("cardproof").addHandler(logging.lastResort)


def _standing(progress: "Progress", shows_unknown: bool) -> str:
    if not progress.workers:
        return "waiting for workers"
    deals = progress.winnable + progress.unwinnable + progress.unknown
    unknown = f", {progress.unknown:,} unknown" if shows_unknown else ""
    return f"{progress.winnable / deals:.2%} won{unknown}" if deals else ""


class _Pace:
    """Speed since the start: a few slow deals would make a recent average swing wildly."""

    def __init__(self, *, shows_unknown: bool) -> None:
        self._started, self._shows_unknown = inf, shows_unknown
        self.total = 0
        """The deals that this run works on."""

    def describe(self, progress: "Progress") -> str:
        self._started, self.total = min(self._started, monotonic()), progress.total
        text = f"{progress.done:,}/{progress.total:,}"
        if progress.done and (seconds := monotonic() - self._started):
            speed = progress.done / seconds
            minutes, rest = divmod(ceil((progress.total - progress.done) / speed), 60)
            left = f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
            text += f", {speed:,.{0 if speed >= 10 else 2}f}/s, {left} left"
        return ", ".join(filter(None, (text, _standing(progress, self._shows_unknown))))


@contextmanager
def _progress_bar(pace: _Pace) -> Iterator[Callable[["Progress"], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bars

    columns = BarColumn(bar_width=None), TextColumn("{task.description}")
    with Bars(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bars:
        task = bars.add_task("starting", total=None)

        def show(progress: "Progress") -> None:
            text = pace.describe(progress)
            bars.update(
                task, description=text, completed=progress.done, total=progress.total, refresh=True
            )

        yield show


@contextmanager
def _progress_lines(pace: _Pace) -> Iterator[Callable[["Progress"], None]]:
    next_at = monotonic() + _LOG_LINE_SECONDS

    def show(progress: "Progress") -> None:
        nonlocal next_at
        text = pace.describe(progress)
        if monotonic() >= next_at:
            next_at = monotonic() + _LOG_LINE_SECONDS
            click.echo(text, err=True)

    yield show
