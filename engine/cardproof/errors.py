"""The errors that bad input raises, and the warning of a slow install."""

import warnings
from functools import cache
from types import ModuleType
from unicodedata import category


class CardproofError(Exception):
    """The base of every error for bad input. Its text is one line that names the cause."""

    def __str__(self) -> str:
        return printable(super().__str__())


class InvalidInputError(CardproofError, ValueError):
    """A card, move, rule, limit, deal or file that is malformed or impossible."""


class NeedsUpgradeError(InvalidInputError):
    """Stored data that only a later release can read. It is not damaged, and must be left alone."""


class FileError(CardproofError):
    """A file that cannot be read or written."""


class IllegalMoveError(CardproofError):
    """A well-formed move or action that the rules forbid here."""

    def __init__(self, move: object, reason: str) -> None:
        super().__init__(move, reason)  # keeps the error picklable
        self.move, self.reason = move, reason

    def __str__(self) -> str:
        return f"cannot play {self.move}: {self.reason}"


class IllegalBetError(CardproofError):
    """A bet that the table refuses."""


def printable(text: str) -> str:
    """With escapes for what would break a line or steer a terminal, as a file's name might."""
    return "".join(
        each if each.isprintable() or category(each) == "Zs" else ascii(each)[1:-1] for each in text
    )


def quoted(value: object) -> str:
    """A user's value, cut short enough for a one-line message."""
    if isinstance(value, int) and value.bit_length() > 128:
        return "a huge number"
    text = repr(value)
    return text if len(text) <= 40 else text[:37] + "..."


@cache
def warn_if_uncompiled(kernel: ModuleType, owner: str, calls_deep: int = 1) -> None:
    if str(kernel.__file__).endswith(".py"):
        advice = "install a C compiler and reinstall cardproof"
        message = f"{owner} kernel is not compiled, so it is far slower; {advice}"
        warnings.warn(message, RuntimeWarning, stacklevel=2 + calls_deep)
