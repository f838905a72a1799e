"""From the bytes that people save or paste to numbered lines of text."""

import json
import re
import warnings
from collections import Counter
from itertools import accumulate
from typing import Final, NamedTuple

from cardproof.errors import InvalidInputError, quoted

MOST_BYTES: Final = 2**20
_MOST_LINES: Final = 210_000  # more than can hold a move each
_MOST_NESTING: Final = 20

_INVISIBLE: Final = re.compile("\x1b\\[[0-9;]*[mK]|[\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_QUOTES: Final = re.compile("[\"'`\u2018-\u201f«»]")

_PROMPT: Final = r"""
    (?: \( [\w.-]++ \) \ )?
    (?: \[? [\w.-]++ @ [^$%#>\n]{1,200}+ [$%#>] | (?: PS\ [A-Z/] | [A-Z]:\\ ) [^>\n]{0,200}+ >
      | (?: [~/] [^\s$]*+ \ ? )? \$ | [%\u276f] | > (?: \ ?> )*+ )
"""
_PROGRAM: Final = r"(?: \S{0,200} [/\\] )? (?: canfield-solve | cardproof ) \b"
_SHELL: Final = re.compile(
    rf"""
    ^ [ \t]*+ (?:
        (?: [^\n\#{{"]{{0,200}}? [$%>\u276f] \ ++ | ➜ [^\n]{{0,200}}? )? {_PROGRAM} .*
      | {_PROMPT} (?: \ *+ (?: {_PROGRAM} | (?: cat | echo | type | python3? | uv ) \b ) .* | \ ? )
      | warning:\ .* | sep=.$ | ``` (?: [a-z]++ $ )?
    )
    """,
    re.MULTILINE | re.VERBOSE,
)


class ReadingWarning(UserWarning):
    """A file was read, but perhaps not as its writer meant."""


class Line(NamedTuple):
    number: int
    text: str
    comment: str
    is_comment: bool = False
    """The text is what followed a `#`."""

    @property
    def bare(self) -> str:
        """The text with a space for each quote, so that every word keeps its place."""
        return _QUOTES.sub(" ", self.text)


def warn(message: str) -> None:
    warnings.warn(message, ReadingWarning, stacklevel=2)


def decode(content: bytes | str) -> str:
    """The text of a file, with plain line ends and spaces, and no colours or invisible marks."""
    if not isinstance(content, bytes | bytearray | str):
        raise InvalidInputError(f"expected the content of a file, not {quoted(content)}")
    if len(content) > MOST_BYTES:
        raise InvalidInputError(f"the file is larger than the limit of {MOST_BYTES >> 20} MB")
    if not isinstance(content, str):
        # A stray byte is harmless in a comment or a title; anywhere else it is refused by its line.
        content = content.decode(json.detect_encoding(content), "replace")
    if "\0" in content:
        raise InvalidInputError("the file is not plain text; save it as UTF-8 text or CSV")
    text = re.sub("\r\n|[\r\x85\u2028\u2029]", "\n", _INVISIBLE.sub("", content))
    return re.sub(r"[^\S\n\t ]", " ", text)


def lines_of(text: str) -> list[Line]:
    """The lines that are not blank, less what a terminal adds. A flat `[list]` is unwrapped."""
    text = re.sub(r"(?m)^[ \t]*+//", "#", _without_shell(text))
    if re.fullmatch(r"([^][]*\n)?[ \t]*+\[[^][]*+\]", re.sub("#.*", "", text).strip()):
        text = text.replace("[", " ").replace("]", " ")
    lines = text.split("\n")
    if sum(1 for line in lines if line.strip()) > _MOST_LINES:
        raise InvalidInputError(f"the file has more than the limit of {_MOST_LINES:,} lines")
    return [
        Line(number, *line.partition("#")[::2])
        for number, line in enumerate(lines, start=1)
        if line.strip()
    ]


def json_object(text: str) -> dict[str, object] | None:
    """The JSON object that follows any comment lines, or None if the text does not open one."""
    if "{" not in text:
        return None
    text = re.sub(r"(?m)^ *(#|//|```).*", "", _without_shell(text).replace("\t", " "))
    if not text.lstrip().startswith("{"):
        return None
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", text))
    if any(depth > _MOST_NESTING for depth in accumulate(steps)):
        raise InvalidInputError("the JSON is nested too deeply")
    try:
        fields: dict[str, object] = json.loads(text, object_pairs_hook=_fields, parse_int=_integer)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInputError(f"{place}: not valid JSON ({error.msg})") from error
    except RecursionError as error:  # brackets inside strings can hide depth from the count above
        raise InvalidInputError("the JSON is nested too deeply") from error
    return fields


def _without_shell(text: str) -> str:
    """Prompts, typed commands and code fences go; every line keeps its number."""
    return _SHELL.sub("", text)


def _integer(digits: str) -> float:
    return int(digits) if len(digits) < 20 else float(digits)  # `int` refuses a very long one


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    keys = [key.strip().lower().replace("_", " ") for key, _ in pairs]
    for key, count in Counter(keys).items():
        if count > 1:
            raise InvalidInputError(f"the key {quoted(key)} is given more than once")
    return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}
