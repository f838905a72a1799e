"""`cardproof survey`."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from math import ceil, floor, inf
from time import monotonic
from typing import TYPE_CHECKING

import click

from cardproof._version import VERSION
from cardproof.canfield.rules import rule_fields
from cardproof.cli.options import (
    RuleChoice,
    SeedRange,
    limit_options,
    rule_options,
)
from cardproof.files import is_same_file, is_standard_output

if TYPE_CHECKING:
    from cardproof.survey import Progress, Summary

_LOG_LINE_SECONDS = 10

_EXAMPLES = """\b
Examples:
  cardproof survey --seeds 1-10000 --rules solvitaire --db solvitaire.db --certify
  cardproof survey --seeds 1-500 --db antic.db --time-limit 5 --csv antic.csv
  cardproof survey --seeds 1-500 --db antic.db --time-limit 5 --best --plot antic.png
"""


@click.command(epilog=_EXAMPLES)
@click.option("--seeds", type=SeedRange(), required=True, help="The seeds, both ends included.")
@click.option("--db", metavar="PATH", required=True, help="The SQLite file to create or continue.")
@rule_options
@click.option("--best", is_flag=True, help="Also find the best payout of each lost deal.")
@click.option("--certify", is_flag=True, help="Check a certificate of each loss before storing it.")
@limit_options(megabytes=None)
@click.option("--jobs", type=int, metavar="N", help="Deals at a time.  [default: every core]")
@click.option("--scheduler", metavar="ADDRESS", help="Solve on this Dask cluster.")
@click.option("--csv", metavar="PATH", help="Export one row for each seed; - is standard output.")
@click.option("--plot", metavar="PATH", help="Draw difficulty and payout as .png, .svg or .pdf.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    *,
    seeds: range,
    db: str,
    rule_choice: RuleChoice,
    best: bool,
    certify: bool,
    time_limit: float,
    memory_limit: int | None,
    jobs: int | None,
    scheduler: str | None,
    csv: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Solve a range of seeds and report the win rate.

    However it is stopped, the same command goes on from there. Larger limits retry only the
    deals that are still open.
    """
    from cardproof import survey
    from cardproof.survey.export import check_destination
    from cardproof.survey.plot import check_plot

    if csv is not None:
        check_destination(db, csv)
    if plot is not None:
        check_plot(db, plot)
    exports = [path for path in (csv, plot) if path is not None]
    on_stdout = sum(map(is_standard_output, exports))
    if on_stdout > 1 or (len(exports) > 1 and not on_stdout and is_same_file(*exports)):
        raise click.UsageError("--csv and --plot cannot write to the same place")
    _log_only_our_warnings()
    with _progress_bar() if sys.stderr.isatty() else _progress_lines() as show:
        summary = survey.run(
            db,
            seeds,
            rules=rule_choice.resolve(),
            best=best,
            certify=certify,
            time_limit=time_limit,
            memory_limit=memory_limit,
            jobs=jobs,
            scheduler=scheduler,
            progress=show,
        )
    writers = [(survey.write_csv, csv), (survey.write_plot, plot)]
    # Standard output comes last: a reader that stops early must not cost the other export.
    for write, path in sorted(writers, key=lambda each: is_standard_output(each[1])):
        if path is not None:
            write(db, path, seeds)
    report = _as_json(summary, seeds, best) if as_json else _as_text(summary, seeds, best, certify)
    click.echo(report, err=bool(on_stdout))


def _log_only_our_warnings() -> None:
    """Dask logs tracebacks for faults that the survey reports in one line."""
    logging.getLogger().addHandler(logging.NullHandler())
    if logging.lastResort:  # it follows sys.stderr, which the progress bar replaces
        logging.getLogger("cardproof").addHandler(logging.lastResort)


def _as_json(summary: "Summary", seeds: range, best: bool) -> str:
    payout = {
        "best_proved": summary.best_proved,
        "best_certified": summary.best_certified,
        "mean_net": summary.mean_net[0],
        "mean_net_at_most": summary.mean_net[1],
        "mean_net_exact": summary.best_proved == summary.deals,
        "mean_net_error": summary.mean_net_error,
    }
    fields = {
        "rules": summary.rules.name,
        "rule_fields": rule_fields(summary.rules),
        "version": VERSION,
        "solver_versions": summary.versions,
        "seeds": [seeds[0], seeds[-1]],
        "deals": summary.deals,
        "winnable": summary.winnable,
        "unwinnable": summary.unwinnable,
        "unknown": summary.unknown,
        "certified": summary.certified,
        "needs_argument": summary.needs_argument,
        "unchecked": summary.unchecked,
        "interval": summary.interval,
        "seconds": summary.seconds,
    }
    return json.dumps(fields | payout if best else fields, indent=2)


def _as_text(summary: "Summary", seeds: range, best: bool, certify: bool) -> str:
    from cardproof.survey.export import rules_label

    width = len(f"{summary.deals:,}")
    counts = {
        "Winnable": summary.winnable,
        "Unwinnable": summary.unwinnable,
        "Unknown": summary.unknown,
    }
    shows_checks = certify or summary.unchecked < summary.unwinnable
    low, high = summary.interval
    method = "95% Wilson interval" + ("; unknown deals count both ways" if summary.unknown else "")
    lines = [
        ("Rules", rules_label(summary.rules)),
        ("Deals", f"{summary.deals:,} (seeds {seeds[0]}-{seeds[-1]}), with every card known"),
        *((name, f"{n:{width},}  {n / summary.deals:8.3%}") for name, n in counts.items()),
        ("Win rate", f"{low:.3%} to {high:.3%} ({method})"),
        *(_payout_lines(summary) if best else ()),
        *(_certificate_lines(summary, best) if shows_checks else ()),
        ("Solver", f"{', '.join(summary.versions)}, {summary.seconds:,.1f} s in all"),
    ]
    return "\n".join(f"{name:<13}{text}" for name, text in lines)


def _payout_lines(summary: "Summary") -> list[tuple[str, str]]:
    least, most = summary.mean_net
    if summary.best_proved == summary.deals:
        mean = f"{_dollars(least, round)} net, exact for these deals"
    else:
        mean = f"at least {_dollars(least, floor)} net, at most {_dollars(most, ceil)}"
    return [
        ("Mean payout", f"{mean} (standard error ${summary.mean_net_error:.2f})"),
        ("Best proved", f"{summary.best_proved:,} of {summary.deals:,} deals"),
    ]


def _certificate_lines(summary: "Summary", best: bool) -> Iterator[tuple[str, str]]:
    losses = f"of {summary.unwinnable:,} losses"
    payouts = f", and {summary.best_certified:,} of their best payouts" if best else ""
    yield "Certified", f"{summary.certified:,} {losses}{payouts}, under a machine-checked theorem"
    if summary.needs_argument:
        yield (
            "Checked only",
            f"{summary.needs_argument:,} {losses} hold, but need a written argument",
        )
    if summary.unchecked:
        yield "Unchecked", f"{summary.unchecked:,} {losses} have no checked certificate"


def _dollars(amount: float, to_whole: Callable[[float], int]) -> str:
    cents = to_whole(round(amount * 100, 6))
    return f"{'-' if cents < 0 else '+'}${abs(cents) / 100:.2f}"


def _standing(progress: "Progress") -> str:
    if not progress.workers:
        return "waiting for workers"
    deals = progress.winnable + progress.unwinnable + progress.unknown
    return f"{progress.winnable / deals:.2%} won, {progress.unknown:,} unknown" if deals else ""


class _Pace:
    """Speed since the start: a few slow deals would make a recent average swing wildly."""

    def __init__(self) -> None:
        self._started = inf

    def describe(self, progress: "Progress") -> str:
        self._started = min(self._started, monotonic())
        text = f"{progress.done:,}/{progress.total:,}"
        if progress.done and (seconds := monotonic() - self._started):
            speed = progress.done / seconds
            minutes, rest = divmod(ceil((progress.total - progress.done) / speed), 60)
            left = f"{minutes // 60}:{minutes % 60:02}:{rest:02}"
            text += f", {speed:,.{0 if speed >= 10 else 2}f}/s, {left} left"
        return ", ".join(filter(None, (text, _standing(progress))))


@contextmanager
def _progress_bar() -> Iterator[Callable[["Progress"], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, TextColumn
    from rich.progress import Progress as Bars

    pace = _Pace()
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
def _progress_lines() -> Iterator[Callable[["Progress"], None]]:
    pace, next_at = _Pace(), monotonic() + _LOG_LINE_SECONDS

    def show(progress: "Progress") -> None:
        nonlocal next_at
        text = pace.describe(progress)
        if monotonic() >= next_at:
            next_at = monotonic() + _LOG_LINE_SECONDS
            click.echo(text, err=True)

    yield show
