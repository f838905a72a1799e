"""`cardproof play`: both games in the terminal."""

import codecs
import io
import os
import signal
import sys
from contextlib import redirect_stderr
from typing import TYPE_CHECKING

import click

from cardproof.canfield import State
from cardproof.canfield.deals import MAX_SEED
from cardproof.cli.options import RuleChoice, flags_given, rule_options
from cardproof.cli.options.deal_source import DealSource
from cardproof.errors import printable
from cardproof.words import file_name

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
      cardproof play canfield --pysol 7 --no-autofill
      cardproof play burt
    """


@command.command()
@_seed_option
@click.option("--pysol", multiple=True, metavar="N", help="Play this PySolFC game, by its rules.")
@click.option("--file", multiple=True, metavar="PATH", help="Play this pack, board or position.")
@click.option("--winnable", is_flag=True, help="Start on a deal that the solver can win.")
@click.option(
    "--grade",
    type=click.Choice(["easy", "medium", "hard", "impossible"]),
    help="Play deals of this grade, as `cardproof deal --grade` gives it.",
)
@rule_options
def canfield(
    seed: int | None,
    pysol: tuple[str, ...],
    file: tuple[str, ...],
    winnable: bool,
    grade: str | None,
    rule_choice: RuleChoice,
) -> int:
    """Canfield solitaire, at $50 a pack.

    Given no rules, the game asks how to deal; but --pysol defaults to pysol, and --file to antic.

    Every move is saved, and an unfinished game is resumed. If the options ask for another game,
    the unfinished one is kept for later. CARDPROOF_DATA_DIR names another folder for the save.
    """
    sources = ["--seed"] * (seed is not None) + ["--pysol"] * len(pysol) + ["--file"] * len(file)
    if len(sources) > 1:
        raise click.UsageError(f"give only one source for the deal, not {' and '.join(sources)}")
    pickers = ["--winnable"] * winnable + ["--grade"] * bool(grade)
    if pickers and (others := pickers[1:] + sources):
        raise click.UsageError(f"{pickers[0]} picks the seed, so it cannot go with {others[0]}")
    from cardproof.play.canfield.app import CanfieldApp
    from cardproof.playing.canfield.origin import Deal
    from cardproof.playing.canfield.store import Store
    from cardproof.playing.store import data_folder

    rules = rule_choice.resolve() if rule_choice.given else None
    deal = Deal.of_pysol(pysol[0], rule_choice.resolve("pysol")) if pysol else None
    warnings: list[str] = []
    if file:
        start, warnings = _read(DealSource(rule_choice.resolve(), file=file[0]))
        deal = Deal("file", file_name(os.path.basename(file[0])), start)
    _require_terminal()
    with Store.open(data_folder()) as store:
        status = _run(
            CanfieldApp(
                store,
                seed=seed,
                rules=rules,
                winnable=winnable,
                grade=grade,
                deal=deal,
                warnings=warnings,
            )
        )
    _warn_of_saving(store.damage, store.trouble)
    return status


@command.command()
@_seed_option
@click.option("--rules", metavar="NAME", default="fair", help="fair (the default) or original.")
def burt(seed: int | None, rules: str) -> int:
    """Burt's Game, against the computer.

    Every bet and choice is saved, and an unfinished game is resumed. If the options ask for
    another game, the unfinished one is kept for later.
    """
    from cardproof.burt.rules import as_rules as as_burt_rules

    chosen = as_burt_rules(rules) if flags_given("rules", "seed") else None
    _require_terminal()
    from cardproof.play.burt.app import BurtApp
    from cardproof.playing.burt.store import Store
    from cardproof.playing.store import data_folder

    with Store.open(data_folder()) as store:
        status = _run(BurtApp(store, seed=seed, rules=chosen))
    _warn_of_saving(store.damage, store.trouble)
    return status


def _warn_of_saving(damage: str | None, trouble: str | None) -> None:
    if damage:
        click.echo(f"cardproof: warning: {printable(damage)}", err=True)
    if trouble:
        click.echo(f"cardproof: warning: not saved: {printable(trouble)}", err=True)


def _read(source: DealSource) -> tuple[State, list[str]]:
    """A file's position, and its warnings: printed now, they would be hidden by the table."""
    if source.file == "-":
        raise click.UsageError("the keys come from standard input, so --file needs a path, not -")
    with redirect_stderr(io.StringIO()) as warnings:
        start = source.state()
    if start.is_won:
        raise click.ClickException(f"{source} is already won, so there is nothing to play")
    return start, warnings.getvalue().splitlines()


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
