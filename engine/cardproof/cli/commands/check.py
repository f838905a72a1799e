"""`cardproof check`."""

import json
from collections.abc import Iterator
from typing import TYPE_CHECKING, Final

import click

from cardproof.canfield.formats.position import position_fields
from cardproof.canfield.formats.typed.report import paragraph
from cardproof.canfield.rules import rule_fields
from cardproof.certificate.claims import ANY_LOSS
from cardproof.cli.terminal import share_progress, show
from cardproof.cli.terminal.streams import drop_unwritable_output
from cardproof.display.canfield.boards import inset_board
from cardproof.display.canfield.words import rules_in_words
from cardproof.words import counted

if TYPE_CHECKING:
    from cardproof.checker import Check

EXIT_DOES_NOT_HOLD: Final = 1

_EXAMPLE: Final = """\b
Example:
  canfield-solve --seed 5 --rules solvitaire --certificate seed-5.cert
  cardproof check seed-5.cert

Exit status: 0 if it holds, 1 if it does not, 2 if the file is refused.
"""


@click.command("check", epilog=_EXAMPLE, short_help="Check the certificate of a verdict.")
@click.argument("path")
@click.option("--json", "as_json", is_flag=True, help="Print the finding as JSON.")
def command(*, path: str, as_json: bool) -> int:
    """Check a certificate, without the solver and with no search. PATH may be - for standard input.

    It shows the position and the rules that the certificate is about.
    """
    from cardproof.checker import check

    with share_progress("Checking") as progress:
        finding = check(path, progress=progress)
    try:
        if as_json:
            click.echo(json.dumps(_json_report(finding)))
        else:
            show(_text_report(finding))
    except BrokenPipeError:  # the status still says whether it holds
        drop_unwritable_output()
    return 0 if finding.holds else EXIT_DOES_NOT_HOLD


def _text_report(finding: "Check") -> Iterator[str]:
    if finding.state is not None:
        yield from paragraph("Claim", _claim(finding))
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


def _claim(finding: "Check") -> str:
    claim = f"this position is {finding.verdict}"
    if finding.at_most is None or finding.at_most >= ANY_LOSS:
        return claim
    return f"{claim}, and no play puts up more than {counted(finding.at_most, 'card')}"


def _json_report(finding: "Check") -> dict[str, object]:
    state = finding.state
    return {
        "holds": finding.holds,
        "reason": finding.reason,
        "verdict": finding.verdict,
        "rules": state and state.rules.name,
        "rule_fields": state and rule_fields(state.rules),
        "position": state and position_fields(state),
        "reductions": finding.reductions,
        "positions": finding.positions,
        "theorem": finding.theorem,
        "at_most": finding.at_most,
    }
