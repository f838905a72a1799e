"""A game as the query of a link, such as `v=1&rules=classic&seed=5&moves=dd7HF9S2`.

The front end names every game so, and never reads one. docs/programmers/formats.md has the format.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import chain
from typing import Any, Final
from urllib.parse import parse_qsl, urlencode

from cardproof.canfield import Move, Rules, State
from cardproof.canfield.formats.position import parse_position
from cardproof.canfield.moves import ALL_MOVES
from cardproof.canfield.rules import FIELDS, as_rules
from cardproof.display.canfield.words import nearest_preset
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal

VERSION: Final = 1
MOST_CHARACTERS: Final = 20_000

_SOURCES: Final = ("seed", "pysol", "tableau")
_PILES: Final = ("foundations", "reserve", "stock", "waste")
_FLAGS: Final = {field.flag: field for field in FIELDS.values()}
_KEYS: Final = {"v", "rules", "moves", "redeals", *_SOURCES, *_PILES, *_FLAGS}
_SPELLED: Final = {
    move: re.sub(">T?", "", str(move)) if move.card else move.kind[0] for move in ALL_MOVES
}
_MOVES: Final = {text: move for move, text in _SPELLED.items()}
_RELOAD: Final = "reload this page while you are online, to update it"

_Fields = Mapping[str, str]


def link_to(deal: Deal, moves: Iterable[Move] = ()) -> str:
    source: _Fields = (
        _position_fields(deal.start) if deal.kind == "file" else {deal.kind: str(deal.name)}
    )
    fields = {**source, "moves": "".join(_SPELLED[move] for move in moves)}
    given = {key: value for key, value in fields.items() if value}
    return f"v={VERSION}&{link_to_rules(deal.start.rules)}&{urlencode(given)}"


@lru_cache  # every move asks twice, and more for each game that waits
def link_to_rules(rules: Rules) -> str:
    preset, changes = nearest_preset(rules)
    spelled = {field.flag: field.spelling(getattr(rules, field.name)) for field in changes}
    return urlencode({"rules": preset, **spelled})


def own_deal(start: State) -> Deal:
    return Deal("file", "link", start)


def rules_in(link: str) -> Rules:
    return _rules(_fields(link))


def game_in(link: str) -> Game:
    """Its cards may have been seen, unless it is just a numbered deal. So it is then assisted."""
    fields = _fields(link)
    deal, moves = _deal(fields), _moves(fields.get("moves", ""))
    try:
        return Game.dealt(deal, moves, assisted=bool(moves) or deal.kind == "file")
    except IllegalMoveError as error:
        raise InvalidInputError(f"the link has an illegal move: {error}") from None


def _fields(link: str) -> _Fields:
    """An unknown key may be a rule of a later release, so it is not passed over."""
    if len(link) > MOST_CHARACTERS:
        raise InvalidInputError(
            f"the link is longer than the limit of {MOST_CHARACTERS:,} characters"
        )
    pairs = parse_qsl(link, keep_blank_values=True)
    fields = dict(pairs)
    if _number(fields, "v", default=VERSION) > VERSION:
        raise InvalidInputError(f"a newer cardproof made this link; {_RELOAD}")
    if len(fields) < len(pairs):
        raise InvalidInputError("the link gives one of its parts twice")
    if unknown := sorted(fields.keys() - _KEYS):
        raise InvalidInputError(
            f"the link has the unknown part {quoted(unknown[0])}; if it is whole, {_RELOAD}"
        )
    return fields


def _rules(fields: _Fields) -> Rules:
    changes: dict[str, Any] = {}
    for flag, field in _FLAGS.items():
        if (word := fields.get(flag)) is not None:
            if word.lower() not in field.spellings:
                raise InvalidInputError(f"the link's rule {flag} cannot be {quoted(word)}")
            changes[field.name] = field.spellings[word.lower()]
    preset = fields.get("rules", "pysol" if "pysol" in fields else "antic")
    return replace(as_rules(preset), **changes)


def _deal(fields: _Fields) -> Deal:
    rules = _rules(fields)
    has_cards = any(key in fields for key in ("tableau", "redeals", *_PILES))
    if has_cards + ("seed" in fields) + ("pysol" in fields) != 1:
        raise InvalidInputError("the link must name one deal; it may have been cut short")
    if "seed" in fields:
        return Deal.of_seed(_number(fields, "seed", default=0), rules)
    if "pysol" in fields:
        return Deal.of_pysol(fields["pysol"], rules)
    position = {
        "tableau piles": list(map(_cards, fields.get("tableau", "").split("."))),
        "redeals": _number(fields, "redeals", default=0),
        **{name: _cards(fields.get(name, "")) for name in _PILES},
    }
    return own_deal(parse_position(position, rules))


def _position_fields(state: State) -> dict[str, str]:
    piles = chain(*state.foundations), state.reserve, state.stock, state.waste
    return {
        "tableau": ".".join("".join(map(str, pile)) for pile in state.tableau),
        **{name: "".join(map(str, pile)) for name, pile in zip(_PILES, piles, strict=True)},
        "redeals": str(state.redeals or ""),
    }


def _cards(text: str) -> list[str]:
    return re.findall("..?", text, re.DOTALL)


def _moves(text: str) -> list[Move]:
    words = re.findall("[dr]|.{1,3}", text, re.DOTALL)
    for number, word in enumerate(words, start=1):
        if word not in _MOVES:
            raise InvalidInputError(
                f"the link's move {number}, {quoted(word)}, is no move; it may have been cut short"
            )
    return [_MOVES[word] for word in words]


def _number(fields: _Fields, key: str, *, default: int) -> int:
    text = fields.get(key, str(default)).strip()
    if not re.fullmatch("[0-9]{1,20}", text):
        name = "a deal's number" if key == "seed" else f"the link's {key}"
        raise InvalidInputError(f"{name} is a whole number, not {quoted(text)}")
    return int(text)
