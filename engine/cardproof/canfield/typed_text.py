"""From the bytes that people save to numbered lines of text."""

import codecs
import json
import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import Final

from cardproof.errors import InvalidInputError, quoted

MOST_BYTES: Final = 2**20
_MOST_NESTING: Final = 20

# UTF-32 comes first, because its little-endian mark starts with that of UTF-16.
_MARKED_ENCODINGS: Final = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
}
_INVISIBLE: Final = re.compile("\x1b\\[[0-9;]*m|[\x1a\u200b-\u200f\u2060\ufe0e\ufe0f\ufeff]")
_QUOTES: Final = re.compile("[\"'`\u2018-\u201f«»]")


def decode(content: bytes | str) -> str:
    """The text of a file, with plain line ends and spaces, and no colours or invisible marks."""
    if not isinstance(content, bytes | bytearray | str):
        raise InvalidInputError(f"expected the content of a file, not {quoted(content)}")
    if len(content) > MOST_BYTES:
        raise InvalidInputError(f"the file is larger than the limit of {MOST_BYTES >> 20} MB")
    # A stray byte is harmless in a comment or a title; anywhere else it is refused by its line.
    text = content if isinstance(content, str) else content.decode(_encoding(content), "replace")
    if "\0" in text:
        raise InvalidInputError("the file is not plain text; save it as text or CSV")
    text = re.sub("\r\n|[\r\x85\u2028\u2029]", "\n", _INVISIBLE.sub("", text))
    return re.sub(r"[^\S\n]", " ", text)


def bare_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and content, less comments and quotes. A flat `[list]` is unwrapped."""
    if re.fullmatch(r"\[[^][]*\]", text.strip()):
        text = text.replace("[", " ").replace("]", " ")
    for number, line in enumerate(text.split("\n"), start=1):
        if (bare := _QUOTES.sub(" ", line.partition("#")[0])).strip():
            yield number, bare


def json_object(text: str) -> dict[str, object] | None:
    """The JSON object that follows any comment lines, or None if the text does not open one."""
    text = re.sub(r"(?m)^ *(#|//|```).*", "", text)
    if not text.lstrip().startswith("{"):
        return None
    steps = (1 if bracket in "[{" else -1 for bracket in re.findall(r"[][{}]", text))
    if any(depth > _MOST_NESTING for depth in accumulate(steps)):
        raise InvalidInputError("the JSON is nested too deeply")
    try:
        fields: dict[str, object] = json.loads(text, object_pairs_hook=_fields, parse_int=float)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InvalidInputError(f"{place}: not valid JSON ({error.msg})") from error
    except RecursionError as error:  # brackets inside strings can hide depth from the count above
        raise InvalidInputError("the JSON is nested too deeply") from error
    return fields


def _fields(pairs: list[tuple[str, object]]) -> dict[str, object]:
    keys = [key.strip().lower().replace("_", " ") for key, _ in pairs]
    for key, count in Counter(keys).items():
        if count > 1:
            raise InvalidInputError(f"the key {quoted(key)} is given more than once")
    return {key: value for key, (_, value) in zip(keys, pairs, strict=True)}


def _encoding(content: bytes | bytearray) -> str:
    for encoding, marks in _MARKED_ENCODINGS.items():
        if content.startswith(marks):
            return encoding
    # Unmarked UTF-16 shows itself by the zero half of each ASCII character.
    even_zeros, odd_zeros = content[::2].count(0), content[1::2].count(0)
    if max(even_zeros, odd_zeros) > len(content) // 8:
        return "utf-16-be" if even_zeros > odd_zeros else "utf-16-le"
    return "utf-8"
