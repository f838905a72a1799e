"""The saved record as JSON. A game is stored as its moves, and replayed through the engine."""

import json
from typing import Final, TypeVar

from cardproof.canfield import Move
from cardproof.canfield.rules import rule_fields, rules_from_fields
from cardproof.errors import CardproofError, InvalidInputError, quoted
from cardproof.play.canfield.game import Game, Record

FORMAT: Final = "cardproof-canfield-save"
VERSION: Final = 1

_COUNTS: Final = ("games", "wins", "assisted")

_T = TypeVar("_T")


class NewerFormatError(CardproofError):
    """A save in a later format. It is not damaged, and must be left alone."""


def encode(record: Record) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "finished": {name: getattr(record, name) for name in (*_COUNTS, "net")},
        "unfinished": [
            {
                "seed": game.seed,
                "rules": rule_fields(game.rules),
                "assisted": game.assisted,
                "moves": " ".join(map(str, game.moves)),
            }
            for game in record.unfinished
        ],
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def decode(content: bytes) -> Record:
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise InvalidInputError("it is not complete JSON") from error
    if _field(document, "format", str) != FORMAT:
        raise InvalidInputError("it is not a saved game")
    version = _field(document, "version", int)
    if version > VERSION:
        raise NewerFormatError(f"a newer cardproof wrote it, in format {quoted(version)}")
    if version < 1:
        raise InvalidInputError(f"there is no format {quoted(version)}")
    entries = _field(document, "unfinished", list)
    _refuse_newer_rules(entries)
    finished = _field(document, "finished", dict)
    games, wins, assisted = (_field(finished, name, int) for name in _COUNTS)
    if not (0 <= wins <= games and 0 <= assisted <= games):
        raise InvalidInputError("its counts of games do not add up")
    unfinished = tuple(map(_decode_game, entries))
    return Record(games, wins, assisted, _field(finished, "net", int), unfinished)


def _refuse_newer_rules(entries: list[object]) -> None:
    """This comes first: whatever else a later release wrote may look like damage here."""
    for entry in entries:
        if isinstance(entry, dict) and isinstance(fields := entry.get("rules"), dict):
            rules_from_fields(fields)


def _decode_game(entry: object) -> Game:
    return Game.dealt(
        _field(entry, "seed", int),
        rules_from_fields(_field(entry, "rules", dict)),
        map(Move.parse, _field(entry, "moves", str).split()),
        assisted=_field(entry, "assisted", bool),
    )


def _field(holder: object, name: str, kind: type[_T]) -> _T:
    value = holder.get(name) if isinstance(holder, dict) else None
    if type(value) is not kind:
        raise InvalidInputError(f'"{name}" is missing or malformed')
    return value
