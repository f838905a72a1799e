"""Reading and writing a deal or a position."""

from collections.abc import Callable
from typing import TypeVar

from cardproof.canfield.formats.piles import Piles, state_of, view_of
from cardproof.canfield.formats.position import format_position
from cardproof.canfield.formats.typed.deal import json_piles, typed_piles
from cardproof.canfield.formats.typed.named_rules import warn_of_other_rules
from cardproof.canfield.formats.typed.text import MOST_BYTES, decode, json_object
from cardproof.canfield.rules import Rules, as_rules
from cardproof.canfield.state import State
from cardproof.canfield.view import Sees, View
from cardproof.errors import InvalidInputError
from cardproof.files import FilePath, input_name, read_bytes

_Parsed = TypeVar("_Parsed")


def loads(content: bytes | str, *, rules: Rules | str = "antic") -> State:
    """The position that a pack, a board or a position file describes, told apart by content."""
    rules = as_rules(rules)
    return state_of(read_piles(content, rules), rules)


def read_piles(content: bytes | str, rules: Rules) -> Piles:
    """The piles in any such file, seen or not. It warns if the file names other rules."""
    text = decode(content)
    fields = json_object(text)
    warn_of_other_rules(text, fields, rules)
    return typed_piles(text, rules) if fields is None else json_piles(text, fields, rules)


def read_position(
    content: bytes | str, rules: Rules, sees: Sees, *, as_seen: bool = False
) -> State | View:
    """A view if the file has an unseen card, or if every card that it names counts as seen."""
    piles = read_piles(content, rules)
    if as_seen or any(card is None for card, _ in piles.placed()):
        return view_of(piles, rules, sees)
    return state_of(piles, rules)


def load(path: FilePath, *, rules: Rules | str = "antic") -> State:
    """Like `loads`, for the file at `path`, or for standard input if that is `"-"`."""
    rules = as_rules(rules)
    return parse_file(path, lambda content: loads(content, rules=rules))


def dumps(state: State) -> str:
    """The text of a position file. It holds the cards, but not the rules."""
    return format_position(state)


def parse_file(path: FilePath, parse: Callable[[bytes], _Parsed]) -> _Parsed:
    """Parse a small file, and name it in any refusal."""
    content = read_bytes(path, most_bytes=MOST_BYTES)
    try:
        return parse(content)
    except InvalidInputError as error:
        raise type(error)(f"{input_name(path)}: {error}") from None
