"""The adviser's save file: the latest games, oldest first."""

import json
from collections.abc import Iterable
from typing import Final

from cardproof.canfield import Move
from cardproof.canfield.formats.piles import view_of
from cardproof.canfield.formats.position import position_fields, position_piles
from cardproof.canfield.rules import rule_fields, rules_from_fields
from cardproof.canfield.state import as_pile
from cardproof.canfield.view import as_sees
from cardproof.errors import InvalidInputError
from cardproof.playing.real_cards.record import Record
from cardproof.playing.save_json import field, read_document
from cardproof.playing.store import SaveFile, SaveFormat

FORMAT: Final = "cardproof-advise-save"
VERSION: Final = 1
MOST_GAMES: Final = 30

Records = tuple[Record, ...]


def encode(records: Records) -> bytes:
    games = [
        {
            "rules": rule_fields(record.start.rules),
            "sees": record.start.sees,
            "start": position_fields(record.start),
            "moves": _spelled(record.moves),
            "cards": _spelled(record.cards),
            "ended": record.has_ended,
            "unturned": _spelled(record.unturned),
        }
        for record in records
    ]
    return json.dumps({"format": FORMAT, "version": VERSION, "games": games}).encode() + b"\n"


def decode(content: bytes) -> Records:
    document, _ = read_document(content, FORMAT, VERSION)
    return tuple(map(_record, field(document, "games", list)))


class Store(SaveFile[Records]):
    format = SaveFormat("advise", Records(), encode, decode, "no earlier game can be resumed")


def _spelled(items: Iterable[object]) -> str:
    return " ".join(map(str, items))


def _record(entry: object) -> Record:
    rules, sees = rules_from_fields(field(entry, "rules", dict)), as_sees(field(entry, "sees", str))
    record = Record(
        view_of(position_piles(field(entry, "start", dict)), rules, sees),
        tuple(map(Move.parse, field(entry, "moves", str).split())),
        as_pile(field(entry, "cards", str)),
        field(entry, "ended", bool),
        as_pile(field(entry, "unturned", str)),
    )
    told = record.cards + record.unturned
    fits = (
        len(set(told)) == len(told)
        and record.start.unseen.issuperset(told)
        and record.view.unseen.issuperset(record.unturned)
        and len(record.told_early) < max(len(record.awaited), 1)
        and not (record.awaited if record.has_ended else record.unturned)
    )
    if not fits:
        raise InvalidInputError("a game's cards do not fit its moves")
    return record
