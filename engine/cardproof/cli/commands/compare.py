"""`cardproof compare`."""

from functools import partial

import click

from cardproof.cli.options import SeedRange
from cardproof.cli.options.exports import Exports
from cardproof.cli.terminal import comparison_report as report
from cardproof.survey.api import EVERY_SEED
from cardproof.survey.comparison import compare_all
from cardproof.survey.standings import write_standings_csv, write_standings_plot

_MOST_SURVEYS = 100
_EXAMPLES = """\b
Examples:
  cardproof survey --seeds 1-2000 --rules pysol --db pysol.db
  cardproof survey --seeds 1-2000 --rules classic --db classic.db
  cardproof compare pysol.db classic.db
  cardproof compare one-pass.db two-passes.db classic.db --csv passes.csv --plot passes.png
"""


@click.command(epilog=_EXAMPLES)
@click.argument("first")
@click.argument("second")
@click.argument("more", nargs=-1)
@click.option("--seeds", type=SeedRange(), help="Only these.  [default: all that each holds]")
@click.option("--pysol", type=SeedRange(), help="The same, for surveys of PySolFC's games.")
@click.option("--csv", metavar="PATH", help="Export a row for each survey; - is standard output.")
@click.option("--plot", metavar="PATH", help="Draw the win rates as .png, .svg or .pdf.")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
def command(
    *,
    first: str,
    second: str,
    more: tuple[str, ...],
    seeds: range | None,
    pysol: range | None,
    csv: str | None,
    plot: str | None,
    as_json: bool,
) -> None:
    """Compare surveys deal by deal.

    Of two, it gives the first's win rate and payout less the second's. More make a table.
    """
    paths = first, second, *more
    if seeds and pysol:
        raise click.UsageError("give --seeds or --pysol, not both")
    if len(paths) > _MOST_SURVEYS:
        raise click.UsageError(f"at most {_MOST_SURVEYS} surveys can be compared")
    exports = Exports(csv, plot, databases=paths)
    standings = compare_all(paths, seeds or pysol or EVERY_SEED)
    if seeds and standings.first_two.pysol:
        raise click.UsageError("these surveys hold PySolFC games: use --pysol")
    if pysol and not standings.first_two.pysol:
        raise click.UsageError("these surveys hold seeds: use --seeds")
    if standings.contradicted:
        click.echo(report.contradiction_warning(standings), err=True)
    exports.write(partial(write_standings_csv, standings), partial(write_standings_plot, standings))
    text = (report.comparison_json if as_json else report.comparison_text)(standings)
    click.echo(text, err=exports.use_standard_output)
