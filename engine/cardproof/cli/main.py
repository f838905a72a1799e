"""The two entry points. Each subcommand is the `command` of the module with its name."""

import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from cardproof._version import VERSION
from cardproof.errors import CardproofError

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130

_SUBCOMMANDS = ("solve", "deal", "rules", "check", "survey", "odds", "play")


class _LazyGroup(click.Group):
    """Imports only the subcommand that runs, which keeps start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_SUBCOMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return _load(cmd_name) if cmd_name in _SUBCOMMANDS else None


def _load(name: str) -> click.Command:
    command: click.Command = import_module(f"cardproof.cli.{name}").command
    return command


@click.group(cls=_LazyGroup)
@click.version_option(VERSION, prog_name="cardproof")
def _group() -> None:
    """Solve, check, survey and play Canfield solitaire and Burt's Game."""


def cardproof() -> NoReturn:
    run(_group, "cardproof")


def canfield_solve() -> NoReturn:
    run(_load("solve"), "canfield-solve")


def run(command: click.Command, name: str) -> NoReturn:
    """Run a command, with bad input reported as one line and exit 2."""
    try:
        status = command.main(
            prog_name=name, standalone_mode=False, help_option_names=["-h", "--help"]
        )
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = EXIT_BAD_INPUT
    except (click.ClickException, CardproofError) as error:
        message = error.format_message() if isinstance(error, click.ClickException) else error
        click.echo(f"{name}: error: {message}", err=True)
        status = EXIT_BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        click.echo(f"{name}: interrupted", err=True)
        status = EXIT_INTERRUPTED
    except OSError as error:  # the output could not be written
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # quiets the last flush
        if isinstance(error, BrokenPipeError):
            sys.exit(1)
        click.echo(f"{name}: error: {error}", err=True)
        status = EXIT_BAD_INPUT
    sys.exit(status or 0)
