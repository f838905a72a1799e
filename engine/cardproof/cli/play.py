"""`cardproof play`: both games in the terminal."""

import codecs
import io
import os
import signal
import sys
from typing import TYPE_CHECKING

import click

from cardproof.canfield.deals import MAX_SEED
from cardproof.canfield.rules import PRESETS, as_rules
from cardproof.errors import printable

if TYPE_CHECKING:
    from cardproof.play.shell import CardTable

_seed_option = click.option(
    "--seed",
    type=click.IntRange(0, MAX_SEED),
    metavar="N",
    help="Play this deal, not a random one.",
)


@click.group()
def command() -> None:
    """Play Canfield or Burt's Game in the terminal.

    \b
    Examples:
      cardproof play canfield
      cardproof play canfield --seed 1 --rules solvitaire
      cardproof play burt
    """


@command.command()
@_seed_option
@click.option("--rules", metavar="NAME", help=f"{', '.join(PRESETS)}. Without it, the game asks.")
@click.option("--winnable", is_flag=True, help="Start on a deal that the solver can win.")
def canfield(seed: int | None, rules: str | None, winnable: bool) -> int:
    """Canfield solitaire, at $50 a pack.

    Every move is saved, and an unfinished game is resumed. If the options ask for another game,
    the unfinished one is kept for later. CARDPROOF_DATA_DIR names another folder for the save.
    """
    chosen = None if rules is None else as_rules(rules)
    if winnable and seed is not None:
        raise click.UsageError("--winnable picks the seed, so it cannot go with --seed")
    _require_terminal()
    from cardproof.play.canfield.app import CanfieldApp
    from cardproof.play.canfield.store import Store, data_folder

    with Store.open(data_folder()) as store:
        status = _run(CanfieldApp(store, seed=seed, rules=chosen, winnable=winnable))
    if store.damage:
        click.echo(f"cardproof: warning: {printable(store.damage)}", err=True)
    if store.trouble:
        click.echo(f"cardproof: warning: not saved: {printable(store.trouble)}", err=True)
    return status


@command.command()
@_seed_option
@click.option("--rules", metavar="NAME", default="fair", help="fair (the default) or original.")
def burt(seed: int | None, rules: str) -> int:
    """Burt's Game, against the computer. It is not saved."""
    from cardproof.burt.rules import as_rules as as_burt_rules

    chosen = as_burt_rules(rules)
    _require_terminal()
    from cardproof.play.burt.app import BurtApp

    return _run(BurtApp(seed=seed, rules=chosen))


def _require_terminal() -> None:
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr)):
        raise click.ClickException("playing needs a terminal; run it with no pipe or redirection")
    if os.environ.get("TERM") == "dumb":
        raise click.ClickException("playing needs a terminal that can draw, and TERM is dumb")


def _run(app: "CardTable") -> int:
    from cardproof.play.plain import in_plain_characters

    if isinstance(screen := sys.__stderr__, io.TextIOWrapper):  # where Textual draws
        codecs.register_error("cardproof.plain", in_plain_characters)
        screen.reconfigure(errors="cardproof.plain")
    app.run()
    if app.ending_signal is not None:
        signal.raise_signal(app.ending_signal)
    for line in app.parting_words():
        click.echo(printable(line))
    return app.return_code or 0
