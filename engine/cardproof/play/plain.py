"""Stand-ins for the characters that a terminal's encoding lacks."""

from typing import Final
from unicodedata import name

# By a word of the character's name; the first that fits is used.
_BY_WORD: Final = {
    "CLUB": "C",
    "HEART": "H",
    "SPADE": "S",
    "SUIT": "D",
    "DIAMOND": "*",
    "AND": "+",
    "HORIZONTAL": "-",
    "VERTICAL": "|",
    "DOT": ".",
    "FULL": "#",
    "SEVEN": "#",
    "THREE": "=",
    "FIVE": "=",
    "HALF": "=",
    "BLOCK": "_",
    "ELLIPSIS": ".",
    "LEFT-POINTING": "<",
    "RIGHT-POINTING": ">",
    "UPWARDS": "^",
    "DOWNWARDS": "v",
}


def in_plain_characters(error: UnicodeError) -> tuple[str, int]:
    """A codec's error handler. It gives one character for each, so the picture keeps its shape."""
    assert isinstance(error, UnicodeEncodeError)
    return "".join(map(_stand_in, error.object[error.start : error.end])), error.end


def _stand_in(character: str) -> str:
    words = name(character, "").split()
    return next((plain for word, plain in _BY_WORD.items() if word in words), "?")
