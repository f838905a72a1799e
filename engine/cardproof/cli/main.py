"""The two entry points. Each subcommand is the `command` of the module with its name."""

from importlib import import_module
from typing import NoReturn

import click

from cardproof._version import VERSION
from cardproof.cli.running import run
from cardproof.cli.terminal import streams

_SUBCOMMANDS = (
    *("solve", "advise", "deal", "rules", "check", "batch"),
    *("survey", "compare", "odds", "play"),
)


class _LazyGroup(click.Group):
    """Imports only the subcommand that runs, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _SUBCOMMANDS else None


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f"cardproof.cli.commands.{name}").command
    return command


@click.group(
    cls=_LazyGroup, epilog="The prover is a separate command: see `cardproof-prove --help`."
)
@click.version_option(VERSION, prog_name="cardproof")
def _group() -> None:
    """Solve, check, survey and play Canfield solitaire and Burt's Game."""


def cardproof() -> NoReturn:
    with streams.tidy_termination():
        run(_group, "cardproof")


def canfield_solve() -> NoReturn:
    with streams.tidy_termination():
        run(_load("solve"), "canfield-solve")
