"""`cardproof deal`."""

from typing import Final

import click

from cardproof.canfield import dumps
from cardproof.cli.deal_source import DealSource, deal_options
from cardproof.cli.terminal import show
from cardproof.display.text_board import deal_file

_EXAMPLES: Final = """\b
Examples:
  cardproof deal --seed 1 > deal.txt
  cardproof deal --pysol 24 --json > position.json
  cardproof deal --file typed-by-me.txt
"""


@click.command("deal", epilog=_EXAMPLES)
@deal_options
@click.option("--json", "as_json", is_flag=True, help="Print a position file.")
def command(*, source: DealSource, as_json: bool) -> int:
    """Print a Canfield deal, in a form that --file reads back."""
    state = source.state()
    if as_json:
        click.echo(dumps(state), nl=False)
    else:
        show(deal_file(str(source), state))
    return 0
