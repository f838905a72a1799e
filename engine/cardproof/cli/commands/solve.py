"""`canfield-solve`, which is also `cardproof solve`."""

import json
import os
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import combinations
from typing import Any, Final

import click

from cardproof import machine
from cardproof._version import VERSION
from cardproof.canfield import State, View
from cardproof.canfield.view import Sees
from cardproof.cli.options import flags_given, limit_options, sees_option, state_limit_option
from cardproof.cli.options.after import play_file
from cardproof.cli.options.deal_source import DealSource, deal_options
from cardproof.cli.running import EXIT_BAD_INPUT
from cardproof.cli.terminal import plain_warnings
from cardproof.cli.terminal.early_verdict import EarlyVerdict
from cardproof.display.canfield.solution import Certificate, PlayedGame, Solution
from cardproof.display.canfield.solution_json import json_report
from cardproof.display.canfield.text_report import opening, text_report
from cardproof.errors import FileError
from cardproof.files import atomic_writer, check_output, is_same_file, is_standard_output
from cardproof.solver.api import solve_without
from cardproof.solver.evidence import CertificateNotWrittenError
from cardproof.solver.limits import check_limits, seconds_allowed
from cardproof.solver.result import Result, Verdict
from cardproof.solver.review import review_positions

EXIT_UNKNOWN: Final = 3

_COLOURS: Final = {Verdict.WINNABLE: "green", Verdict.UNWINNABLE: "red", Verdict.UNKNOWN: "yellow"}
_EXAMPLES: Final = """\b
Examples:
  canfield-solve --seed 1
  canfield-solve --seed 13 --rules solvitaire --best
  canfield-solve --seed 1 --html win.html
  canfield-solve --pysol 24 --boards
  canfield-solve --pysol 24 --auto-deal --after my-clicks.txt
  canfield-solve --file my-deal.txt --after my-moves.txt
  canfield-solve --seed 5 --rules solvitaire --certificate seed-5.cert
  canfield-solve --seed 2 --autofill --groups any --json

Exit status: 0 when decided either way, 3 when unknown, 2 on bad input.
"""


@click.command("solve", epilog=_EXAMPLES, short_help="Decide whether a Canfield deal can be won.")
@deal_options
@click.option(
    "--after",
    metavar="MOVES_FILE",
    help="Play these moves first, and review them; - reads standard input.",
)
@click.option(
    "--auto-deal/--no-auto-deal",
    default=None,
    help="The game is played where an empty waste is dealt to for you, as in PySolFC: "
    "each deal in MOVES_FILE is one click on the stock.",
)
@click.option(
    "--fair/--no-fair",
    default=True,
    help="Whether to judge each move of MOVES_FILE by the cards seen before it (the default). "
    "The limits do not cover this.",
)
@sees_option
@click.option("--best", is_flag=True, help="In a lost game, find the best payout.")
@click.option(
    "--short/--no-short", default=True, help="Whether to search on for a short line (the default)."
)
@click.option(
    "--certificate",
    metavar="PATH",
    help="Write the evidence for the verdict, for `cardproof check`; - is standard output.",
)
@click.option(
    "--html", metavar="PATH", help="Write a page that steps through the line; - is standard output."
)
@click.option("--boards", is_flag=True, help="Draw the cards after each step.")
@limit_options()
@state_limit_option
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="The most cores for a hard deal.  [default: all that it may use]",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
@click.version_option(VERSION, prog_name="cardproof")
def command(
    *,
    source: DealSource,
    after: str | None,
    auto_deal: bool | None,
    fair: bool,
    sees: Sees,
    best: bool,
    short: bool,
    certificate: str | None,
    html: str | None,
    boards: bool,
    time_limit: float,
    memory_limit: int,
    state_limit: int | None,
    jobs: int | None,
    as_json: bool,
) -> int:
    """Decide whether a Canfield deal or position can be won, and show how.

    The solver sees every card, so it wins some games that a player could only win by luck. The
    rules default to antic; `cardproof rules` lists the presets.
    """
    check_limits(time_limit, memory_limit, state_limit)
    time_limit = seconds_allowed(time_limit, state_limit)
    if source.file == after == "-":
        raise click.UsageError("only one of --file and --after can read standard input")
    if after is None and (flags := flags_given("fair", "sees")):
        raise click.UsageError(f"without --after there is no use for {flags}")
    start = source.state()
    moves, positions = (
        ([], [start]) if after is None else play_file(after, source, start, auto_deal)
    )
    _refuse_clashes(
        {"--file": source.file, "--after": after}, {"--certificate": certificate, "--html": html}
    )
    if html is not None:
        check_output(html)
    target = _if_writable(certificate)
    aside = any(map(is_standard_output, (target, html)))  # that output has the stream to itself
    moves_played = None if after is None else len(moves)
    head = partial(opening, str(source), positions[-1], moves_played, highlight=_coloured)
    with plain_warnings(), EarlyVerdict(head, time_limit, err=aside) as screen:
        options: dict[str, Any] = {
            "time_limit": time_limit,
            "memory_limit": memory_limit,
            "state_limit": state_limit,
            "jobs": jobs or machine.cores(),
            "best": best,
            "short": short,
            "certificate": target,
            "progress": screen.progress,
            "on_verdict": None if as_json else screen.announce,
        }
        if after is None:
            result, error = _solve(start, options)
            solution = Solution(start, result)
            certified = (
                0 if target and not error and result.verdict is not Verdict.UNKNOWN else None
            )
        else:
            played = [move for move, _ in moves]
            found, certified, error = review_positions(positions, played, **options)
            if fair:
                from cardproof.reviewing.api import judged  # most runs need no player

                found = judged(found, positions, played, View.of(start, sees=sees), screen.progress)
            solution = Solution(positions[-1], found.result, PlayedGame(moves, positions, found))
    solution = replace(solution, origin=source.origin(auto_deal=auto_deal))
    if certificate is not None:
        solution = replace(solution, certificate=Certificate(certificate, certified))
    name = str(source)
    try:
        if as_json:
            click.echo(json.dumps(json_report(solution)), err=aside)
        else:
            report = text_report(name, solution, best=best, boards=boards, highlight=_coloured)
            screen.finish(report)
    finally:  # a reader who has left, as `head` does, still wants the page
        if html is not None:
            _write_page(html, name, solution, best=best)
    if error is not None:
        raise error
    if target != certificate:
        return EXIT_BAD_INPUT
    return EXIT_UNKNOWN if solution.result.verdict is Verdict.UNKNOWN else 0


def _refuse_clashes(inputs: Mapping[str, str | None], outputs: Mapping[str, str | None]) -> None:
    named = [(flag, path) for flag, path in outputs.items() if path]
    for flag, path in named:
        for other, its_path in inputs.items():
            if its_path and is_same_file(path, its_path):
                raise click.UsageError(f"{flag} would overwrite the file given to {other}")
    for (flag, path), (other, its_path) in combinations(named, 2):
        are_one_stream = is_standard_output(path) and is_standard_output(its_path)
        if are_one_stream or os.path.realpath(path) == os.path.realpath(its_path):
            raise click.UsageError(f"{flag} and {other} need different paths")


def _write_page(path: str, name: str, solution: Solution, *, best: bool) -> None:
    from cardproof.display.canfield.page import page  # most runs draw nothing

    with atomic_writer(path) as file:
        file.write(page(name, solution, best=best).encode(errors="replace"))


def _coloured(verdict: Verdict) -> str:
    return click.style(verdict, fg=_COLOURS[verdict], bold=True)


def _solve(state: State, options: Mapping[str, Any]) -> tuple[Result, FileError | None]:
    try:
        return solve_without(state, (), **options), None
    except CertificateNotWrittenError as error:
        return error.result, error


def _if_writable(certificate: str | None) -> str | None:
    """A bad path is reported at once, and costs the user only the certificate."""
    if certificate is not None:
        try:
            check_output(certificate)
        except FileError as error:
            name = click.get_current_context().find_root().info_name
            click.echo(f"{name}: error: {error}; solving without a certificate", err=True)
            return None
    return certificate
