"""`cardproof advise`."""

from typing import Final

import click

from cardproof.canfield import Rules, View, deal
from cardproof.cli.options import flags_given
from cardproof.cli.options.advise_source import seen_in
from cardproof.cli.options.deal_source import DealSource, optional_deal_options
from cardproof.cli.terminal import plain_warnings, show
from cardproof.cli.terminal.advise_dialogue import Dialogue
from cardproof.display.canfield.advice import advice_report
from cardproof.display.canfield.advice_json import advice_json
from cardproof.player.api import MOST_EFFORT, advise
from cardproof.player.encoding import require_supported

_EXAMPLES: Final = """\b
Examples:
  cardproof advise --rules antic-draw1
  cardproof advise --file my-table.txt
  cardproof advise --file my-table.txt --ask
  cardproof advise --pysol 24 --auto-deal --after my-clicks.txt
  cardproof advise --seed 1 --after my-moves.txt --json
"""


@click.command("advise", epilog=_EXAMPLES, short_help="Say what to play, without peeking.")
@optional_deal_options
@click.option("--after", metavar="MOVES_FILE", help="Play these moves first; - is standard input.")
@click.option(
    "--auto-deal/--no-auto-deal",
    default=None,
    help="MOVES_FILE lists clicks in a program that deals to an empty waste, as PySolFC does.",
)
@click.option("--as-seen", is_flag=True, help="You have seen every card that the file names.")
@click.option("--ask", is_flag=True, help="Play on from the position, asking for each new card.")
@click.option(
    "--effort",
    type=click.IntRange(1, MOST_EFFORT),
    default=1,
    metavar="N",
    help="Think about this many times as long.",
)
@click.option("--json", "as_json", is_flag=True, help="Print each advice as a line of JSON.")
def command(
    *,
    source: DealSource | Rules,
    after: str | None,
    auto_deal: bool | None,
    as_seen: bool,
    ask: bool,
    effort: int,
    as_json: bool,
) -> int:
    """Say what to play in Canfield, and what the game is worth, from the cards seen so far.

    With no deal named, it asks for each card as you turn it. A file may have ?? for each unseen
    card. The rules default to antic; `cardproof rules` lists the presets.
    """
    if as_seen and (isinstance(source, Rules) or source.file is None):
        raise click.UsageError("--as-seen needs --file")
    if isinstance(source, Rules):
        if flags := flags_given("after", "auto_deal"):
            raise click.UsageError(f"name a deal with --seed, --pysol or --file to use {flags}")
        return _converse(source, None, effort, as_json)
    if [source.file == "-", after == "-", ask].count(True) > 1:
        raise click.UsageError("only one of --file, --after and --ask can read standard input")
    view, name, note = seen_in(source, after, auto_deal, as_seen)
    if ask:
        if note:
            click.echo(f"note: {note}", err=True)
        return _converse(source.rules, view, effort, as_json)
    with plain_warnings():
        advice = advise(view, effort)
    if as_json:
        click.echo(advice_json(view, advice, effort))
    else:
        show(advice_report(name, view, advice, note))
    return 0


def _converse(rules: Rules, view: View | None, effort: int, as_json: bool) -> int:
    require_supported(View.of(deal(seed=0, rules=rules)))  # before any card has been typed
    with plain_warnings():
        Dialogue(rules, view, effort=effort, as_json=as_json).run()
    return 0
