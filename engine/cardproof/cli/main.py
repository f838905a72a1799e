"""The two entry points. Each subcommand is the `command` of the module with its name."""

import sys
from importlib import import_module
from typing import NoReturn

import click

from cardproof._version import VERSION
from cardproof.cli import streams
from cardproof.errors import CardproofError, FileError, printable

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_READER_GONE = 141  # what a shell reports for a program that SIGPIPE ended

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
    command: click.Command = import_module(f"cardproof.cli.{name}").command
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


def run(command: click.Command, name: str) -> NoReturn:
    """Run a command, with bad input reported as one line and exit 2."""
    streams.prepare()
    stdout = sys.stdout
    try:
        status = command.main(
            prog_name=name, standalone_mode=False, help_option_names=["-h", "--help"]
        )
        sys.stdout.flush()
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        status = EXIT_BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        click.echo(f"{name}: interrupted", err=True)
        status = EXIT_INTERRUPTED
    except (click.ClickException, CardproofError, OSError) as error:
        if _is_broken_pipe(error):
            status = EXIT_READER_GONE
        else:
            message = error.format_message() if isinstance(error, click.ClickException) else error
            click.echo(f"{name}: error: {printable(str(message))}", err=True)
            status = EXIT_BAD_INPUT
    except SystemExit:
        if sys.stdout is stdout:
            raise
        status = EXIT_READER_GONE  # on a broken pipe, Click wraps the stream and exits with 1
    streams.drop_unwritable_output()
    sys.exit(status or 0)


def _is_broken_pipe(error: BaseException | None) -> bool:
    while isinstance(error, FileError):
        error = error.__cause__
    return isinstance(error, BrokenPipeError)
