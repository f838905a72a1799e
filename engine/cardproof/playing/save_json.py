"""The JSON that both games are saved in."""

import json
from typing import TypeVar

from cardproof.errors import CardproofError, InvalidInputError, quoted

_T = TypeVar("_T")


class NewerFormatError(CardproofError):
    """A save in a later format. It is not damaged, and must be left alone."""


def read_document(content: bytes, format_name: str, newest: int) -> tuple[object, int]:
    """A save's JSON and its version, which is one that this release knows."""
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError("it is not complete JSON") from error
    if field(document, "format", str) != format_name:
        raise InvalidInputError("it is not a saved game")
    version = field(document, "version", int)
    if version > newest:
        raise NewerFormatError(f"a newer cardproof wrote it, in format {quoted(version)}")
    if version < 1:
        raise InvalidInputError(f"there is no format {quoted(version)}")
    return document, version


def field(holder: object, name: str, kind: type[_T]) -> _T:
    value = holder.get(name) if isinstance(holder, dict) else None
    if type(value) is not kind:
        raise InvalidInputError(f'"{name}" is missing or malformed')
    return value
