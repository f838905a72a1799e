"""A request to `cardproof batch`, checked. What is not understood is refused, never ignored."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from functools import lru_cache
from typing import Any, Final, NamedTuple, get_args

from cardproof.batch.lines import as_typed
from cardproof.canfield import Move, Rules, State, View, deal
from cardproof.canfield.deals import pysol_name
from cardproof.canfield.formats.piles import state_of, view_of
from cardproof.canfield.formats.position import position_piles
from cardproof.canfield.moves import ALL_MOVES
from cardproof.canfield.rules import FIELDS, as_rules
from cardproof.canfield.view import Sees
from cardproof.display.canfield.solution import Origin
from cardproof.errors import InvalidInputError
from cardproof.solver.limits import check_limits

_TASKS: Final = ("solve", "legal", "advise", "grade")
_SOURCES: Final = ("seed", "pysol", "position")
_PILE_KEYS: Final = ("tableau piles", "foundations", "reserve", "stock", "waste")

# A program that follows a game sends its deal and its moves again and again.
_deal: Final = lru_cache(maxsize=256)(deal)
_MOVES: Final = {str(move): move for move in ALL_MOVES}


class _Key(NamedTuple):
    types: tuple[type, ...]
    wanted: str
    tasks: tuple[str, ...] = _TASKS
    values: tuple[object, ...] = ()
    """The only ones allowed, if any are given."""


_KEYS: Final = {
    "do": _Key((str,), '"solve", "legal", "advise" or "grade"'),
    "seed": _Key((int,), "a whole number"),
    "pysol": _Key((int, str), "a whole number or a string"),
    "position": _Key((dict,), "an object, as `cardproof deal --json` prints"),
    "rules": _Key((str, dict), "the name of a preset, or an object of rule fields"),
    "moves": _Key((list,), 'a list such as ["deal", "7H>F"]'),
    "time_limit": _Key((int, float), "a number of seconds"),
    "memory_limit": _Key((int, float), "a number of MB"),
    "state_limit": _Key((int,), "a whole number of positions"),
    "best": _Key((bool,), "true or false", ("solve",)),
    "short": _Key((bool,), "true or false", ("solve",)),
    "review": _Key((bool,), "true or false", ("solve",)),
    "fair": _Key((bool,), "true or false", ("solve",)),
    "effort": _Key((int,), "a whole number", ("advise",)),
    "as_seen": _Key((bool,), "true or false", ("advise",)),
    "seen": _Key((str,), '"stock"', ("advise",), ("stock",)),
    "sees": _Key((str,), '"all" or "top"', ("advise", "solve"), get_args(Sees)),
}


class Defaults(NamedTuple):
    """From the command line."""

    rules: Rules
    pysol_rules: Rules
    time_limit: float
    memory_limit: float
    state_limit: int | None = None


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    task: str
    start: State | View
    """A view only if the task is `legal` or `advise`."""
    origin: Origin
    moves: list[Move]
    time_limit: float
    memory_limit: float
    state_limit: int | None
    best: bool
    short: bool
    review: bool
    fair: bool
    sees: Sees
    has_seen_stock: bool
    effort: int


def parse_request(
    fields: Mapping[str, object], repeated: Sequence[str], defaults: Defaults
) -> Request:
    if repeated:
        raise InvalidInputError(f"the key {as_typed(repeated[0])} is given more than once")
    _refuse_unknown(fields, ("id", *_KEYS), "key")
    # Many languages write null for a field that was not set.
    given: dict[str, Any] = {k: v for k, v in fields.items() if v is not None and k != "id"}
    if (task := given.get("do", "solve")) not in _TASKS:
        raise _wrong_type("do", task)
    for key, value in given.items():
        types, _, tasks, values = _KEYS[key]
        if type(value) not in types or (values and value not in values):
            raise _wrong_type(key, value)
        if task not in tasks:
            raise InvalidInputError(f'"{key}" goes with "do": "{tasks[0]}", not "{task}"')
        if key in ("fair", "sees") and task == "solve" and not given.get("review"):
            raise InvalidInputError(f'with "do": "solve", "{key}" needs "review": true')
    time_limit = given.get("time_limit", defaults.time_limit)
    memory_limit = given.get("memory_limit", defaults.memory_limit)
    state_limit = given.get("state_limit", defaults.state_limit)
    check_limits(time_limit, memory_limit, state_limit)
    start, origin = _start(given, task, defaults)
    return Request(
        task=task,
        start=start,
        origin=origin,
        moves=_moves(given.get("moves", ())),
        time_limit=time_limit,
        memory_limit=memory_limit,
        state_limit=state_limit,
        best=given.get("best", False),
        short=given.get("short", True),
        review=given.get("review", False),
        fair=given.get("fair", True),
        sees=given.get("sees", "all"),
        has_seen_stock="seen" in given,
        effort=given.get("effort", 1),
    )


def _start(given: Mapping[str, Any], task: str, defaults: Defaults) -> tuple[State | View, Origin]:
    sources = [key for key in _SOURCES if key in given]
    if len(sources) != 1:
        instead = f", not {' and '.join(map(as_typed, sources))}" if sources else ""
        raise InvalidInputError(f'a request needs one of "seed", "pysol" and "position"{instead}')
    if "rules" in given:
        rules = _rules(given["rules"])
    else:
        rules = defaults.pysol_rules if "pysol" in given else defaults.rules
    if "position" in given:
        return _position(given, rules, task), Origin("file", "-")
    if given.get("as_seen"):
        raise InvalidInputError('"as_seen" needs a "position"')
    if "seed" in given:
        return _deal(seed=given["seed"], rules=rules), Origin("seed", given["seed"])
    game = pysol_name(given["pysol"])
    return _deal(pysol=game, rules=rules), Origin("pysol", game)


def _rules(given: str | dict[str, Any]) -> Rules:
    if isinstance(given, str):
        return as_rules(given)
    _refuse_unknown(given, FIELDS, "rule")
    for name, value in given.items():
        if not FIELDS[name].supports(value):
            values = ", ".join(map(as_typed, FIELDS[name].words))
            raise InvalidInputError(f'the rule "{name}" is one of {values}, not {as_typed(value)}')
    return Rules(**given)


def _position(given: Mapping[str, Any], rules: Rules, task: str) -> State | View:
    _refuse_unknown(given["position"], (*_PILE_KEYS, "redeals"), "position key")
    piles, as_seen = position_piles(given["position"]), given.get("as_seen")
    if "seen" in given and (as_seen or any(it.card is None for it in (*piles.stock, *piles.waste))):
        cause = 'cannot go with "as_seen"' if as_seen else "needs every card of the stock and waste"
        raise InvalidInputError(f'"seen": "stock" {cause}')
    if task in ("legal", "advise") and (as_seen or any(it.card is None for it in piles.placed())):
        return view_of(piles, rules, given.get("sees", "all"))
    return state_of(piles, rules)


def _moves(texts: Sequence[object]) -> list[Move]:
    moves = []
    for number, text in enumerate(texts, start=1):
        if not isinstance(text, str):
            raise InvalidInputError(f"move {number}: a move is a string, not {as_typed(text)}")
        try:
            moves.append(_MOVES.get(text) or Move.parse(text))
        except InvalidInputError as error:
            raise InvalidInputError(f"move {number}: {error}") from None
    return moves


def _refuse_unknown(fields: Mapping[str, object], known: Collection[str], kind: str) -> None:
    for key in fields:
        if key not in known:
            if close := get_close_matches(key[:40].lower(), known, 1):
                hint = f'did you mean "{close[0]}"?'
            else:
                hint = f"the {kind}s are {', '.join(known)}"
            raise InvalidInputError(f"unknown {kind} {as_typed(key)}; {hint}")


def _wrong_type(key: str, value: object) -> InvalidInputError:
    return InvalidInputError(f'"{key}" must be {_KEYS[key].wanted}, not {as_typed(value)}')
