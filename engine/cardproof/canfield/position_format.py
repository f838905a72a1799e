"""The position file: Solvitaire's JSON, in which the last card of every list is the top."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import chain
from typing import Final

from cardproof.canfield.placed_cards import card_at, check_each_card_once
from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State, trusted_state
from cardproof.canfield.transition import Layout, Pile, height
from cardproof.canfield.validation import check_layout
from cardproof.cards import Card, Suit
from cardproof.errors import InvalidInputError

_TABLEAU: Final = "tableau piles"
_REQUIRED_KEYS: Final = (_TABLEAU, "foundations", "reserve", "stock")


def parse_position(fields: Mapping[str, object], rules: Rules) -> State:
    if missing := [json.dumps(key) for key in _REQUIRED_KEYS if key not in fields]:
        raise InvalidInputError(f"the position has no {' or '.join(missing)}")
    if not isinstance(piles := fields[_TABLEAU], list):
        raise InvalidInputError(f'"{_TABLEAU}" must be a list of four lists of cards')
    tableau = {f"pile {n}": _pile(pile, f"pile {n}") for n, pile in enumerate(piles, start=1)}
    others = {
        key: _pile(fields.get(key), key) for key in ("foundations", "reserve", "stock", "waste")
    }
    founded, reserve, stock, waste = others.values()
    if not founded:
        raise InvalidInputError("no foundation card gives the base rank")
    check_each_card_once(
        [(card, place) for place, pile in (tableau | others).items() for card in pile]
    )

    base = founded[0].rank
    rising = sorted(founded, key=lambda card: height(card.rank, base))
    foundations = tuple(tuple(card for card in rising if card.suit is suit) for suit in Suit)
    layout = Layout(base, foundations, tuple(tableau.values()), reserve, stock, waste)
    check_layout(replace(rules, autofill=False), layout)
    return trusted_state(rules, _with_spaces_filled(layout) if rules.autofill else layout)


def format_position(state: State) -> str:
    fields = {
        _TABLEAU: [_names(pile) for pile in state.tableau],
        "foundations": _names(chain(*state.foundations)),
        "reserve": _names(state.reserve),
        "stock": _names(state.stock),
        "waste": _names(state.waste),
    }
    rows = ",\n".join(f'  "{key}": {json.dumps(value)}' for key, value in fields.items())
    return f"{{\n{rows}\n}}\n"


def _names(cards: Iterable[Card]) -> list[str]:
    return [str(card).replace("T", "10") for card in cards]


def _pile(value: object, place: str) -> Pile:
    """Solvitaire prints an empty pile as "", and wraps some piles in a further list."""
    if value is None:
        return ()
    if isinstance(value, str):
        return tuple(card_at(word, place) for word in re.findall(r"[^\s,;]+", value))
    items = value if isinstance(value, list) else [value]
    parts = [part for item in items for part in (item if isinstance(item, list) else [item])]
    if not all(isinstance(part, str) for part in parts):
        raise InvalidInputError(f'{place}: expected a list of cards, such as ["9H", "8S"]')
    return tuple(card for part in parts for card in _pile(part, place))


def _with_spaces_filled(layout: Layout) -> Layout:
    reserve = list(layout.reserve)
    tableau = tuple(pile or ((reserve.pop(),) if reserve else ()) for pile in layout.tableau)
    return layout._replace(tableau=tableau, reserve=tuple(reserve))
