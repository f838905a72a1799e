"""Runs a command, and turns each way in which it can end into an exit status."""

import sys
from typing import NoReturn

import click

from cardproof.cli.terminal import streams
from cardproof.errors import CardproofError, FileError, printable

EXIT_BAD_INPUT = 2
EXIT_INTERRUPTED = 130
EXIT_READER_GONE = 141  # what a shell reports for a program that SIGPIPE ended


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
    except MemoryError:
        click.echo(f"{name}: error: there is not enough memory", err=True)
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
