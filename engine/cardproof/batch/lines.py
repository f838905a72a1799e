"""JSON objects from a stream of lines, in constant memory."""

import json
import math
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from collections import Counter
from collections.abc import Iterator
from typing import IO, Final, NoReturn

from cardproof.canfield.formats.typed.text import MOST_BYTES
from cardproof.errors import InvalidInputError, quoted

_MOST_NESTING: Final = 20
_MOST_DIGITS: Final = 600  # Python may be set to refuse an integer of more than 640
_TOO_DEEP: Final = f"the JSON is nested more than {_MOST_NESTING} deep"


def read_lines(stream: IO[bytes]) -> Iterator[bytes]:
    """Each line, without its ending. One that is too long is cut short, but still too long.

    Its rest is skipped afterwards, so that even a line with no end gets an answer.
    """
    size = MOST_BYTES + len(b"\r\n")
    while line := stream.readline(size):
        yield line.removesuffix(b"\n").removesuffix(b"\r")
        while len(line) == size and not line.endswith(b"\n"):
            line = stream.readline(size)


def json_line(line: bytes) -> tuple[dict[str, object], list[str]]:
    """The object on a line, and any keys that it or an object within it gives twice."""
    repeated: list[str] = []

    def as_object(pairs: list[tuple[str, object]]) -> dict[str, object]:
        if len(fields := dict(pairs)) < len(pairs):
            repeated.extend(key for key, n in Counter(key for key, _ in pairs).items() if n > 1)
        return fields

    try:
        value = json.loads(
            _text(line),
            object_pairs_hook=as_object,
            parse_int=_integer,
            parse_float=_finite,
            parse_constant=_refuse_constant,
        )
    except json.JSONDecodeError as error:
        raise InvalidInputError(
            f"not valid JSON at character {error.pos + 1} ({error.msg.removesuffix(' at')}); "
            "a request is one object on one line"
        ) from None
    except RecursionError:
        raise InvalidInputError(_TOO_DEEP) from None
    if line.count(b"[") + line.count(b"{") > _MOST_NESTING:
        _check_nesting(value)
    if not isinstance(value, dict):
        raise InvalidInputError(
            f'a request is a JSON object such as {{"seed": 1}}, not {as_typed(value)}'
        )
    return value, repeated


def as_typed(value: object) -> str:
    """A value in JSON's spelling, cut short enough for a one-line message."""
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else text[:37] + "..."


def _text(line: bytes) -> str:
    if len(line) > MOST_BYTES:
        raise InvalidInputError(f"the line is longer than the limit of {MOST_BYTES >> 20} MB")
    if b"\0" in line or line.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise InvalidInputError("the line is UTF-16 or is not text; send UTF-8")
    try:
        text = line.decode().removeprefix(BOM_UTF8.decode())
    except UnicodeDecodeError as error:
        raise InvalidInputError(f"byte {error.start + 1} of the line is not UTF-8") from None
    if not text.strip():
        raise InvalidInputError("the line is blank")
    return text


def _check_nesting(value: object) -> None:
    level = [value]
    for _ in range(_MOST_NESTING):
        level = [
            inner
            for outer in level
            if isinstance(outer, dict | list)
            for inner in (outer.values() if isinstance(outer, dict) else outer)
        ]
    if any(isinstance(each, dict | list) for each in level):
        raise InvalidInputError(_TOO_DEEP)


def _integer(digits: str) -> int:
    if len(digits) > _MOST_DIGITS:
        raise _too_large(digits)
    return int(digits)


def _finite(digits: str) -> float:
    if math.isinf(number := float(digits)):
        raise _too_large(digits)
    return number


def _too_large(digits: str) -> InvalidInputError:
    return InvalidInputError(f"the number {quoted(digits)} is too large")


def _refuse_constant(name: str) -> NoReturn:
    raise InvalidInputError(f"not valid JSON ({name} is not a JSON number)")
