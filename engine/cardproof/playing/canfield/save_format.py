"""The saved record as JSON. A game is stored as its moves, and replayed through the engine."""

import json
from typing import Final

from cardproof.canfield import Move
from cardproof.canfield.formats.position import parse_position, position_fields
from cardproof.canfield.rules import rule_fields, rules_from_fields
from cardproof.canfield.scopes import readable_by_first_release
from cardproof.errors import InvalidInputError
from cardproof.playing.canfield.game import Game, Record
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.save_json import field, read_document

FORMAT: Final = "cardproof-canfield-save"
VERSION: Final = 2
"""Format 2 adds games that have no seed, and rules beyond the original 96, which release 0.1.0
would take for damage. A record with neither is still written in format 1."""

_COUNTS: Final = ("games", "wins", "assisted")


def encode(record: Record) -> bytes:
    is_plain = all(
        game.deal.kind == "seed" and readable_by_first_release(game.rules)
        for game in record.unfinished
    )
    document = {
        "format": FORMAT,
        "version": 1 if is_plain else VERSION,
        "finished": {name: getattr(record, name) for name in (*_COUNTS, "net")},
        "unfinished": [
            {
                **_encode_deal(game.deal),
                "rules": rule_fields(game.rules),
                "assisted": game.assisted,
                "moves": " ".join(map(str, game.moves)),
            }
            for game in record.unfinished
        ],
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def decode(content: bytes) -> Record:
    document, version = read_document(content, FORMAT, VERSION)
    entries = field(document, "unfinished", list)
    _refuse_newer_rules(entries)
    finished = field(document, "finished", dict)
    games, wins, assisted = (field(finished, name, int) for name in _COUNTS)
    if not (0 <= wins <= games and 0 <= assisted <= games):
        raise InvalidInputError("its counts of games do not add up")
    unfinished = tuple(_decode_game(entry, version) for entry in entries)
    return Record(games, wins, assisted, field(finished, "net", int), unfinished)


def _refuse_newer_rules(entries: list[object]) -> None:
    """This comes first: whatever else a later release wrote may look like damage here."""
    for entry in entries:
        if isinstance(entry, dict) and isinstance(fields := entry.get("rules"), dict):
            rules_from_fields(fields)


def _encode_deal(deal: Deal) -> dict[str, object]:
    if deal.kind == "file":
        return {"file": deal.name, "position": position_fields(deal.start)}
    return {deal.kind: deal.name}


def _decode_deal(entry: object, version: int) -> Deal:
    rules = rules_from_fields(field(entry, "rules", dict))
    if version > 1 and isinstance(entry, dict):
        if len(entry.keys() & {"seed", "pysol", "file"}) != 1:
            raise InvalidInputError('a game needs exactly one of "seed", "pysol" and "file"')
        if "pysol" in entry:
            return Deal.of_pysol(field(entry, "pysol", str), rules)
        if "file" in entry:
            start = parse_position(field(entry, "position", dict), rules)
            return Deal("file", field(entry, "file", str), start)
    return Deal.of_seed(field(entry, "seed", int), rules)


def _decode_game(entry: object, version: int) -> Game:
    return Game.dealt(
        _decode_deal(entry, version),
        map(Move.parse, field(entry, "moves", str).split()),
        assisted=field(entry, "assisted", bool),
    )
