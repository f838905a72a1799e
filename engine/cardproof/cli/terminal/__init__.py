"""What depends on the terminal: colour, progress and warnings."""

import os
import re
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from math import inf
from time import monotonic
from typing import Final

import click

from cardproof.errors import printable

_RED_CARD: Final = re.compile(r"\b[2-9TJQKA][HD]\b")
# A word that a command has put in bold colour. No other control sequence is let through.
_HIGHLIGHT: Final = re.compile(r"(\x1b\[3\dm\x1b\[1m[a-z ]+\x1b\[0m|\n)")
_PLAIN_BARS: Final = str.maketrans("▁▂▃▄▅▆▇█", "__--==##")
_QUIET_SECONDS: Final = 0.5
_SECONDS_BETWEEN_REDRAWS: Final = 0.2
_SECONDS_BETWEEN_LOG_LINES: Final = 10.0
_ERASE_LINE: Final = "\r\x1b[K"


def show(lines: Iterable[str], *, err: bool = False) -> None:
    """Print lines, with the red cards in red. Only a terminal gets any colour."""
    parts = _HIGHLIGHT.split("\n".join(lines))
    parts[::2] = map(printable, parts[::2])
    text = _RED_CARD.sub(lambda card: click.style(card[0], fg="red"), "".join(parts))
    if not "▁".encode(getattr(sys.stdout, "encoding", None) or "utf-8", "ignore"):
        text = text.translate(_PLAIN_BARS)
    click.echo(text, err=err, color=False if os.environ.get("NO_COLOR") or _is_dumb() else None)


@contextmanager
def search_progress(time_limit: float) -> Iterator[Callable[[int, float], None]]:
    """A solver's progress callback."""
    limit = "" if time_limit == inf else f" of {time_limit:g}"
    with _status_line() as report:
        yield lambda states, seconds: report(
            f"Searching: {states:,} states, {seconds:.0f}{limit} s", seconds
        )


@contextmanager
def share_progress(activity: str) -> Iterator[Callable[[float], None]]:
    """A callback that is told the share of the work that is done."""
    started = monotonic()
    with _status_line() as report:
        yield lambda share: report(f"{activity}: {share:.0%}", monotonic() - started)


@contextmanager
def _status_line() -> Iterator[Callable[[str, float], None]]:
    """Given a line and the seconds so far: redrawn on a terminal, or now and then in a log."""
    redraws = sys.stderr is not None and sys.stderr.isatty() and not _is_dumb()
    first = due = _QUIET_SECONDS if redraws else _SECONDS_BETWEEN_LOG_LINES

    def report(line: str, seconds: float) -> None:
        nonlocal due
        if seconds >= due:
            due = seconds + (_SECONDS_BETWEEN_REDRAWS if redraws else _SECONDS_BETWEEN_LOG_LINES)
            click.echo(_ERASE_LINE + line if redraws else line, nl=not redraws, err=True)

    try:
        yield report
    finally:
        if redraws and due > first:
            click.echo(_ERASE_LINE, nl=False, err=True)


@contextmanager
def plain_warnings() -> Iterator[None]:
    """Print each warning as one line, without Python's file name and source line."""

    def show_warning(message: Warning | str, *_where: object, **_more: object) -> None:
        click.echo(f"warning: {printable(' '.join(str(message).split()))}", err=True)

    with warnings.catch_warnings():
        warnings.showwarning = show_warning
        yield


def _is_dumb() -> bool:
    return os.environ.get("TERM") == "dumb"
