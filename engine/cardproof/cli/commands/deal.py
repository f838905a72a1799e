"""`cardproof deal`."""

import json
from collections.abc import Iterable
from typing import Final

import click

from cardproof.canfield import Rules
from cardproof.canfield.formats.position import format_position, position_fields
from cardproof.cli.options import SeedRange, flags_given, limit_options
from cardproof.cli.options.deal_source import DealSource, optional_deal_options
from cardproof.cli.terminal import plain_warnings, search_progress, show
from cardproof.display.canfield.boards import deal_file
from cardproof.solver.limits import check_limits

_EXAMPLES: Final = """\b
Examples:
  cardproof deal --seed 1 > deal.txt
  cardproof deal --pysol 24 --json > position.json
  cardproof deal --file typed-by-me.txt
  cardproof deal --seed 2 --rules solvitaire --grade --json
  cardproof deal --seeds 1-100 --grade --json
"""


@click.command("deal", epilog=_EXAMPLES)
@optional_deal_options
@click.option(
    "--seeds", type=SeedRange(), help="Print each of these deals; with --json, one to a line."
)
@click.option(
    "--grade",
    "grades",
    is_flag=True,
    help="Grade it easy, medium, hard, impossible or, past a limit, unknown.",
)
@limit_options()
@click.option("--json", "as_json", is_flag=True, help="Print a position file.")
def command(
    *,
    source: DealSource | Rules,
    seeds: range | None,
    grades: bool,
    time_limit: float,
    memory_limit: int,
    as_json: bool,
) -> int:
    """Print a Canfield deal, in a form that --file reads back."""
    if not grades and (flags := flags_given("time_limit", "memory_limit")):
        raise click.UsageError(f"without --grade there is no use for {flags}")
    check_limits(time_limit, memory_limit)
    for each in _sources(source, seeds):
        state = each.state()
        fields, comments = {}, []
        if grades:
            from cardproof.player.grade import MEANINGS, grade_of

            with plain_warnings(), search_progress(time_limit) as progress:
                grade = fields["grade"] = grade_of(state, time_limit, memory_limit, progress)
            comments = ["", f"# Grade: {grade} ({MEANINGS[grade]})"]
        if not as_json:
            show([*deal_file(str(each), state), *comments, *[""] * (seeds is not None)])
        elif seeds is None:
            click.echo(format_position(state, **fields), nl=False)
        else:
            click.echo(
                json.dumps({"seed": each.seed, **fields, "position": position_fields(state)})
            )
    return 0


def _sources(source: DealSource | Rules, seeds: range | None) -> Iterable[DealSource]:
    if isinstance(source, DealSource):
        if seeds is not None:
            raise click.UsageError("--seeds names the deals, so give no --seed, --pysol or --file")
        return [source]
    if seeds is None:
        raise click.UsageError("name a deal with --seed N, --pysol N or --file PATH")
    return (DealSource(source, seed) for seed in seeds)
