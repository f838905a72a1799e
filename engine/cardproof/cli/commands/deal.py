"""`cardproof deal`."""

from typing import Final

import click

from cardproof.canfield.formats.position import format_position
from cardproof.cli.options import flags_given, limit_options
from cardproof.cli.options.deal_source import DealSource, deal_options
from cardproof.cli.terminal import plain_warnings, search_progress, show
from cardproof.display.canfield.boards import deal_file
from cardproof.solver.limits import check_limits

_EXAMPLES: Final = """\b
Examples:
  cardproof deal --seed 1 > deal.txt
  cardproof deal --pysol 24 --json > position.json
  cardproof deal --file typed-by-me.txt
  cardproof deal --seed 2 --rules solvitaire --grade --json
"""


@click.command("deal", epilog=_EXAMPLES)
@deal_options
@click.option(
    "--grade",
    "grades",
    is_flag=True,
    help="Grade it easy, medium, hard, impossible or, past a limit, unknown.",
)
@limit_options()
@click.option("--json", "as_json", is_flag=True, help="Print a position file.")
def command(
    *, source: DealSource, grades: bool, time_limit: float, memory_limit: int, as_json: bool
) -> int:
    """Print a Canfield deal, in a form that --file reads back."""
    if not grades and (flags := flags_given("time_limit", "memory_limit")):
        raise click.UsageError(f"without --grade there is no use for {flags}")
    check_limits(time_limit, memory_limit)
    state = source.state()
    fields, comments = {}, []
    if grades:
        from cardproof.player.grade import MEANINGS, grade_of

        with plain_warnings(), search_progress(time_limit) as progress:
            grade = fields["grade"] = grade_of(state, time_limit, memory_limit, progress)
        comments = ["", f"# Grade: {grade} ({MEANINGS[grade]})"]
    if as_json:
        click.echo(format_position(state, **fields), nl=False)
    else:
        show([*deal_file(str(source), state), *comments])
    return 0
