"""`cardproof check`."""

import json
import os
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any, Final

import click

from cardproof.canfield.formats.typed.report import paragraph
from cardproof.cli.options import SeedRange, flags_given, limit_options
from cardproof.cli.terminal import share_progress, show
from cardproof.cli.terminal.streams import drop_unwritable_output
from cardproof.display.canfield.boards import inset_board
from cardproof.display.canfield.checks import check_fields, claim_in_words
from cardproof.display.canfield.words import rules_in_words
from cardproof.files import input_name, is_database
from cardproof.words import counted

if TYPE_CHECKING:
    from cardproof.checker import Check

EXIT_DOES_NOT_HOLD: Final = 1
EXIT_UNCONFIRMED: Final = 3

_EXAMPLE: Final = """\b
Examples:
  canfield-solve --seed 5 --rules solvitaire --certificate seed-5.cert
  cardproof check seed-5.cert
  cardproof check solvitaire.db --sample 1000

Exit status: 0 if it holds, 1 if it does not, 2 if the file is refused, 3 if a row of a survey
could be neither confirmed nor refuted.
"""


@click.command("check", epilog=_EXAMPLE, short_help="Check a certificate, or a whole survey.")
@click.argument("path")
@click.option(
    "--sample", type=click.IntRange(min=1), metavar="N", help="Only so many rows, at random."
)
@click.option("--seeds", type=SeedRange(), help="Only the rows of these seeds or PySolFC games.")
@limit_options(megabytes=None)
@click.option("--jobs", type=int, metavar="N", help="Rows at a time.  [default: every core]")
@click.option("--json", "as_json", is_flag=True, help="Print the finding as JSON.")
def command(*, path: str, as_json: bool, **for_a_survey: Any) -> int:
    """Check a certificate, without the solver and with no search. PATH may be - for standard input.

    It shows the position and the rules that the certificate is about.

    If PATH is a survey, each row is confirmed from its kept evidence, or else by solving and
    certifying it again. All the options but --json are for that.
    """
    if path != "-" and is_database(path):
        return _check_survey(path, as_json, **for_a_survey)
    if (flags := flags_given(*for_a_survey)) and (path == "-" or os.path.exists(path)):
        raise click.UsageError(f"{flags} is for a survey, and {input_name(path)} is not one")
    from cardproof.checker import check

    with share_progress("Checking") as progress:
        finding = check(path, progress=progress)
    _print([json.dumps(check_fields(finding))] if as_json else _text_report(finding), as_json)
    return 0 if finding.holds else EXIT_DOES_NOT_HOLD


def _check_survey(path: str, as_json: bool, *, seeds: range | None, **options: Any) -> int:
    from cardproof.cli.terminal.audit_report import audit_json, audit_text
    from cardproof.survey.api import EVERY_SEED
    from cardproof.survey.checking import check_survey
    from cardproof.survey.confirming import Standing

    with share_progress("Checking") as progress:
        audit = check_survey(path, seeds or EVERY_SEED, progress=progress, **options)
    _print([(audit_json if as_json else audit_text)(audit)], as_json)
    if audit.counts[Standing.WRONG]:
        return EXIT_DOES_NOT_HOLD
    return EXIT_UNCONFIRMED if audit.counts[Standing.UNCONFIRMED] else 0


def _print(lines: Iterable[str], as_json: bool) -> None:
    try:
        if as_json:
            click.echo("".join(lines))
        else:
            show(lines)
    except BrokenPipeError:  # the status still says whether it holds
        drop_unwritable_output()


def _text_report(finding: "Check") -> Iterator[str]:
    if finding.state is not None:
        yield from paragraph("Claim", claim_in_words(finding))
        yield from paragraph("Rules", rules_in_words(finding.state.rules))
        yield from inset_board(finding.state, indent=2)
    if finding.reductions:
        names = ", ".join(finding.reductions)
        yield from paragraph("Set", f"{counted(finding.positions, 'position')}, relying on {names}")
    outcome, colour = ("holds", "green") if finding.holds else ("does not hold", "red")
    for line in paragraph("Result", f"the certificate {outcome}: {finding.reason}"):
        yield line.replace(outcome, click.style(outcome, fg=colour, bold=True), 1)
    if finding.theorem is not None:
        yield from paragraph("Theorem", finding.theorem)
