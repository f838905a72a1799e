"""The save file of Burt's Game. A game is replayed through the engine when it is read."""

import json
import re
from typing import Final

from cardproof.burt import Rules
from cardproof.errors import InvalidInputError, NeedsUpgradeError, quoted
from cardproof.playing.burt.game import DRAW, STAND, Action, Game, Record
from cardproof.playing.save_json import field, read_document
from cardproof.playing.store import SaveFile, SaveFormat

FORMAT: Final = "cardproof-burt-save"
VERSION: Final = 1

_BET: Final = re.compile(r"-?[0-9]{1,100}")


def encode(record: Record) -> bytes:
    document = {
        "format": FORMAT,
        "version": VERSION,
        "finished": {"games": record.games, "wins": record.wins},
        "unfinished": [
            {
                "seed": game.dealer.seed,
                "rules": game.table.rules,
                "actions": " ".join(map(str, game.actions)),
            }
            for game in record.unfinished
        ],
    }
    return json.dumps(document, indent=2).encode() + b"\n"


def decode(content: bytes) -> Record:
    document, _ = read_document(content, FORMAT, VERSION)
    entries = field(document, "unfinished", list)
    # Rules come first: whatever else a later release wrote may look like damage here.
    rules = [_decode_rules(field(entry, "rules", str)) for entry in entries]
    finished = field(document, "finished", dict)
    games, wins = field(finished, "games", int), field(finished, "wins", int)
    if not 0 <= wins <= games:
        raise InvalidInputError("its counts of games do not add up")
    return Record(games, wins, tuple(map(_decode_game, entries, rules)))


def _decode_rules(name: str) -> Rules:
    if name not in tuple(Rules):
        raise NeedsUpgradeError(
            f"the rules {quoted(name)} are unknown to this release; upgrade cardproof"
        )
    return Rules(name)


def _decode_game(entry: object, rules: Rules) -> Game:
    actions = map(_decode_action, field(entry, "actions", str).split())
    game = Game.new(field(entry, "seed", int), rules).after(actions)
    if game.table.is_over:
        raise InvalidInputError("a game that is listed as unfinished is over")
    return game


def _decode_action(word: str) -> Action:
    if word in (DRAW, STAND):
        return word
    if not _BET.fullmatch(word):
        raise InvalidInputError(f"{quoted(word)} is not a bet, {DRAW} or {STAND}")
    return int(word)


class Store(SaveFile[Record]):
    format = SaveFormat("burt", Record(), encode, decode, "a new game begins")
