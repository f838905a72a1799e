"""The position file: Solvitaire's JSON, in which the last card of every list is the top."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from itertools import chain
from typing import Final

from cardproof.canfield.formats.piles import Piles, Placed, state_of
from cardproof.canfield.formats.spellings import BLANK, CARD, FLAGS, card_spelled
from cardproof.canfield.rules import Rules, counts_passes
from cardproof.canfield.state import State
from cardproof.canfield.view import View
from cardproof.cards import UNSEEN, Card
from cardproof.errors import InvalidInputError

_TABLEAU: Final = "tableau piles"
_REQUIRED_KEYS: Final = (_TABLEAU, "foundations", "reserve", "stock")
_TYPED_WORD: Final = re.compile(rf"(?: ({CARD}) | {BLANK} ) (?! [^\s,;] ) | ([^\s,;]+)", FLAGS)

_Speller = Callable[[str], Iterable[Card | None]]


def parse_position(fields: Mapping[str, object], rules: Rules) -> State:
    """A position that a program wrote: every card is seen, and spelled as `Card` takes it."""
    return state_of(_piles(fields, _exact_cards), rules)


def position_piles(fields: Mapping[str, object]) -> Piles:
    """A position that a person may have typed, or the one in a report."""
    piles = _piles(_position_in(fields), _typed_cards)
    return piles._replace(redeals=0) if piles.redeals is None else piles


def other_fields(fields: Mapping[str, object]) -> dict[str, object]:
    """Those that are not a pile's."""
    return {k: v for k, v in _position_in(fields).items() if k not in (*_REQUIRED_KEYS, "waste")}


def position_fields(state: State | View) -> dict[str, object]:
    return {
        _TABLEAU: [_names(pile) for pile in state.tableau],
        "foundations": _names(chain(*state.foundations)),
        "reserve": _names(state.reserve),
        "stock": _names(state.stock),
        "waste": _names(state.waste),
        **({"redeals": state.redeals} if counts_passes(state.rules) else {}),
    }


def format_position(state: State, **more_fields: object) -> str:
    fields = position_fields(state) | more_fields
    rows = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return f"{{\n{rows}\n}}\n"


def _position_in(fields: Mapping[str, object]) -> Mapping[str, object]:
    inner = fields.get("position")
    return inner if _TABLEAU not in fields and isinstance(inner, dict) else fields


def _names(cards: Iterable[Card | None]) -> list[str]:
    return [str(card or UNSEEN).replace("T", "10") for card in cards]


def _piles(fields: Mapping[str, object], cards_in: _Speller) -> Piles:
    if missing := [json.dumps(key) for key in _REQUIRED_KEYS if key not in fields]:
        raise InvalidInputError(f"the position has no {' or '.join(missing)}")
    if not isinstance(piles := fields[_TABLEAU], list):
        raise InvalidInputError(f'"{_TABLEAU}" must be a list of lists of cards')
    tableau = [_pile(pile, f"pile {n}", cards_in) for n, pile in enumerate(piles, start=1)]
    founded, reserve, stock, waste = (
        _pile(fields.get(key), key, cards_in)
        for key in ("foundations", "reserve", "stock", "waste")
    )
    return Piles(founded, tableau, reserve, stock, waste, fields.get("redeals", 0))


def _pile(value: object, place: str, cards_in: _Speller) -> list[Placed]:
    """Solvitaire prints an empty pile as "", and wraps some piles in a further list."""
    items = [] if value is None else value if isinstance(value, list) else [value]
    parts = [part for item in items for part in (item if isinstance(item, list) else [item])]
    if not all(isinstance(part, str) for part in parts):
        raise InvalidInputError(f'{place}: expected a list of cards, such as ["9H", "8S"]')
    try:
        return [Placed(card, place) for card in cards_in(",".join(map(str, parts)))]
    except InvalidInputError as error:
        raise InvalidInputError(f"{place}: {error}") from None


def _exact_cards(text: str) -> Iterable[Card]:
    return map(Card, re.findall(r"[^\s,;]+", text))


def _typed_cards(text: str) -> Iterable[Card | None]:
    for card, other in _TYPED_WORD.findall(text):
        yield card_spelled(card) if card else Card(other) if other else None
