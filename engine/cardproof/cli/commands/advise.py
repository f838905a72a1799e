"""`cardproof advise`."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Final

import click

from cardproof.canfield import Rules, View, deal
from cardproof.canfield.rules import FIELDS
from cardproof.canfield.view import Sees
from cardproof.cli.options import flags_given, sees_option
from cardproof.cli.options.advise_source import seen_in
from cardproof.cli.options.deal_source import DealSource, optional_deal_options
from cardproof.cli.terminal import plain_warnings, show
from cardproof.cli.terminal.advise_dialogue import Dialogue
from cardproof.display.canfield.advice import advice_report
from cardproof.display.canfield.advice_json import advice_json
from cardproof.player.api import MOST_EFFORT, advise
from cardproof.player.encoding import require_supported
from cardproof.playing.real_cards.opening import Opening
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.store import Store
from cardproof.playing.store import data_folder

_EXAMPLES: Final = """\b
Examples:
  cardproof advise
  cardproof advise --rules classic --sees top
  cardproof advise --resume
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
    "--resume", is_flag=True, help="Go on with the last game in which it asked for cards."
)
@sees_option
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
    resume: bool,
    sees: Sees,
    effort: int,
    as_json: bool,
) -> int:
    """Say what to play in Canfield, and your chance to win, from the cards seen so far.

    With no deal named, it asks which game you play, and then for each card as you turn it. A file
    may have ?? for each unseen card. The rules default to antic; `cardproof rules` lists the
    presets.
    """
    has_rules = bool(flags_given("rules", *FIELDS))
    if resume and (has_rules or not isinstance(source, Rules) or flags_given("sees")):
        raise click.UsageError("--resume takes the game and its rules from the save")
    if as_seen and (isinstance(source, Rules) or source.file is None):
        raise click.UsageError("--as-seen needs --file")
    if isinstance(source, Rules):
        if flags := flags_given("after", "auto_deal"):
            raise click.UsageError(f"name a deal with --seed, --pysol or --file to use {flags}")
        with _dialogue(effort, as_json) as (dialogue, store):
            if resume and not store.record:
                cause = store.trouble or f"{store.path} has no game"
                raise click.ClickException(f"there is nothing to resume: {cause}")
            if resume:
                dialogue.run(store.record[-1])
            elif has_rules:
                require_supported(View.of(deal(seed=0, rules=source)))  # before any card is typed
                dialogue.run(Opening(source, sees))
            elif first := dialogue.choose_game(sees if flags_given("sees") else None):
                dialogue.run(first)
        return 0
    if [source.file == "-", after == "-", ask].count(True) > 1:
        raise click.UsageError("only one of --file, --after and --ask can read standard input")
    view, name, note = seen_in(source, after, auto_deal, as_seen, sees)
    if ask:
        if note:
            click.echo(f"note: {note}", err=True)
        require_supported(view)
        with _dialogue(effort, as_json) as (dialogue, _):
            dialogue.run(Record(view))
        return 0
    with plain_warnings():
        advice = advise(view, effort)
    if as_json:
        click.echo(advice_json(view, advice, effort))
    else:
        show(advice_report(name, view, advice, note))
    return 0


@contextmanager
def _dialogue(effort: int, as_json: bool) -> Iterator[tuple[Dialogue, Store]]:
    with plain_warnings(), Store.open(data_folder()) as store:
        if store.damage:
            warnings.warn(store.damage, stacklevel=1)
        yield Dialogue(store, effort=effort, as_json=as_json), store
