"""The line of JSON that opens a certificate. For a win it is the whole file."""

import json
import re
from collections.abc import Mapping, Set
from typing import Final

from cardproof.canfield.formats.position import parse_position, position_fields
from cardproof.canfield.moves import Move
from cardproof.canfield.rules import rule_fields, rules_from_fields
from cardproof.canfield.scopes import readable_by_first_release
from cardproof.canfield.state import State
from cardproof.canfield.transition import STOCK_SIZE
from cardproof.certificate.claims import (
    ANY_LOSS,
    Claim,
    Flaw,
    Level,
    Loss,
    Refused,
    Win,
    require_applicable,
)
from cardproof.certificate.reductions import ALWAYS_NAMED, TERMS, Games, Reduction
from cardproof.errors import InvalidInputError, NeedsUpgradeError, quoted

FORMAT: Final = "cardproof certificate"
VERSION: Final = 3
"""A payout needs version 2, and several sets or newer rules version 3. All else is version 1."""
MOST_HEADER_BYTES: Final = 2**20
MOST_POSITIONS: Final = 150_000_000
MOST_SETS: Final = 8

_MARK: Final = re.compile(rf'"format"\s*:\s*"{FORMAT}"')
_TOO_LONG: Final = f"its header is larger than the limit of {MOST_HEADER_BYTES >> 20} MB"
_COMMON_KEYS: Final = {"format", "version", "verdict", "rules", "position"}
_LEVEL_KEYS: Final = {"reductions", "dealt", "positions"}
_PAYOUT_KEYS: Final = {"at_most", "moves"}
_SUITS_GAMES: Final = "family"


def format_header(claim: Claim) -> bytes:
    """Raises `Refused` rather than make a header that no checker would read."""
    own = {"moves": list(map(str, claim.moves))} if isinstance(claim, Win) else _loss_fields(claim)
    is_new = "coarser" in own or "game" in own or not readable_by_first_release(claim.state.rules)
    fields: dict[str, object] = {
        "format": FORMAT,
        "version": 3 if is_new else 2 if "at_most" in own else 1,
        "verdict": "winnable" if isinstance(claim, Win) else "unwinnable",
        "rules": rule_fields(claim.state.rules),
        "position": position_fields(claim.state),
    }
    if len(header := json.dumps({**fields, **own}).encode() + b"\n") > MOST_HEADER_BYTES:
        raise Refused(_TOO_LONG)
    return header


def _loss_fields(loss: Loss) -> dict[str, object]:
    _require_within_limit(loss)
    first, *coarser = map(_level_fields, loss.levels)
    fields = first if loss.games is Games.PAIRS else {"game": _SUITS_GAMES, **first}
    if coarser:
        fields["coarser"] = coarser
    if (loss.at_most, loss.moves) != (ANY_LOSS, ()):
        fields |= {"at_most": loss.at_most, "moves": list(map(str, loss.moves))}
    return fields


def _level_fields(level: Level) -> dict[str, object]:
    named = {name: TERMS[name].version for name in Reduction if name in level.reductions}
    dealt = {} if level.dealt is None else {"dealt": level.dealt}
    return {"reductions": named, **dealt, "positions": level.positions}


def parse_header(opening: bytes) -> tuple[Claim, bytes]:
    """The claim in a file's first `MOST_HEADER_BYTES + 1` bytes, and the bytes that follow it."""
    text = opening.decode("latin-1")  # one character a byte, so that offsets carry over
    if not (start := re.match(r"(\xef\xbb\xbf)?\s*(?=\{)", text)) or not _MARK.search(text):
        raise Refused("it is not a cardproof certificate")
    is_long = len(opening) > MOST_HEADER_BYTES
    try:
        fields, end = json.JSONDecoder(object_pairs_hook=_unique).raw_decode(text, start.end())
    except (ValueError, RecursionError):
        if is_long and "\n" not in text:
            raise Refused(_TOO_LONG) from None
        raise Flaw("its header is cut off or damaged") from None
    try:
        claim = _claim(fields)
    except Refused:
        raise
    except NeedsUpgradeError as error:
        raise Refused(str(error)) from None
    except InvalidInputError as error:
        raise Flaw(f"its header is wrong: {error}") from None
    except RecursionError:
        raise Flaw("its header is nested too deeply") from None
    if not (line_end := re.match(rb"[ \t\r]*\n", opening[end:])):
        raise Flaw("its header does not end in a newline, so it may be cut off")
    rest = opening[end + line_end.end() :]
    if isinstance(claim, Win) and is_long:
        raise Refused(_TOO_LONG)
    if isinstance(claim, Win) and rest.strip():
        raise Flaw("something follows its end")
    return claim, rest


def _unique(pairs: list[tuple[str, object]]) -> dict[str, object]:
    """A repeated key could show one claim to a person and another to the checker."""
    if len(fields := dict(pairs)) < len(pairs):
        raise ValueError("a key is repeated")
    return fields


def _claim(fields: Mapping[str, object]) -> Claim:
    if fields.get("format") != FORMAT:
        raise Refused("it is not a cardproof certificate")
    if (version := _number(fields, "version", least=1)) > VERSION:
        raise Refused(
            f"it has format version {quoted(version)}, and this cardproof reads up to {VERSION}; "
            "upgrade cardproof"
        )
    if not isinstance(position := fields.get("position"), dict):
        raise InvalidInputError("it has no position")
    state = parse_position(position, rules_from_fields(fields.get("rules")))
    if fields.get("verdict") == "winnable":
        _allow_only(fields, _COMMON_KEYS | {"moves"})
        return Win(state, _moves(fields, "a win"))
    if fields.get("verdict") != "unwinnable":
        raise InvalidInputError("the verdict must be winnable or unwinnable")
    _require_within_limit(loss := _loss(fields, state, version))
    require_applicable(loss)
    return loss


def _loss(fields: Mapping[str, object], state: State, version: int) -> Loss:
    games, added_keys = (
        Games.PAIRS,
        {1: set(), 2: _PAYOUT_KEYS, 3: {"coarser", *_PAYOUT_KEYS}}[version],
    )
    if version >= 3 and "game" in fields:
        if (name := fields["game"]) != _SUITS_GAMES:
            raise Refused(f"it is about the unknown game {quoted(name)}; upgrade cardproof")
        games, added_keys = Games.SUITS, {"game", *_PAYOUT_KEYS}
    first = _level(fields, games, _COMMON_KEYS | added_keys)
    at_most, moves = _payout(fields, is_required=version == 2)
    sets = fields.get("coarser", [])
    if not (isinstance(sets, list) and all(isinstance(each, dict) for each in sets)):
        raise InvalidInputError('"coarser" must be a list of sets')
    return Loss(state, (first, *(_level(each, games) for each in sets)), at_most, moves, games)


def _payout(fields: Mapping[str, object], *, is_required: bool) -> tuple[int, tuple[Move, ...]]:
    if not is_required and _PAYOUT_KEYS.isdisjoint(fields):
        return ANY_LOSS, ()
    if (at_most := _number(fields, "at_most", least=0)) > ANY_LOSS:
        raise InvalidInputError(f"a loss allows at most {ANY_LOSS} foundation cards")
    return at_most, _moves(fields, "a payout")


def _level(fields: Mapping[str, object], games: Games, other_keys: Set[str] = frozenset()) -> Level:
    reductions, dealt = _reductions(fields.get("reductions"), games), None
    if Reduction.AT_HAND in reductions:
        if (dealt := _number(fields, "dealt", least=0)) > STOCK_SIZE:
            raise InvalidInputError(f"at most {STOCK_SIZE} cards can be dealt")
    elif "dealt" in fields:
        raise InvalidInputError(f'"dealt" needs the reduction {Reduction.AT_HAND}')
    _allow_only(fields, _LEVEL_KEYS | other_keys)
    return Level(reductions, dealt, _number(fields, "positions", least=0))


def _moves(fields: Mapping[str, object], owner: str) -> tuple[Move, ...]:
    if not isinstance(moves := fields.get("moves"), list):
        raise InvalidInputError(f"{owner} needs a list of moves")
    return tuple(map(Move.parse, moves))


def _require_within_limit(loss: Loss) -> None:
    if len(loss.levels) > MOST_SETS:
        raise Refused(f"it has more than the limit of {MOST_SETS} sets")
    if loss.positions > MOST_POSITIONS:
        raise Refused(f"it has more than the limit of {MOST_POSITIONS:,} positions")


def _reductions(named: object, games: Games) -> frozenset[Reduction]:
    versions = {name: terms.version for name, terms in TERMS.items() if games in terms.scopes}
    if not isinstance(named, dict):
        raise InvalidInputError("a loss must name its reductions")
    for name in named:
        if name not in versions:
            raise Refused(f"it relies on the unknown reduction {quoted(name)}; upgrade cardproof")
        if (version := _number(named, name, least=1)) != versions[name]:
            raise Refused(
                f"it relies on the unknown version {quoted(version)} of {name}; upgrade cardproof"
            )
    if missing := sorted(ALWAYS_NAMED[games] - named.keys()):
        raise InvalidInputError(f"a loss must name {' and '.join(missing)}")
    return frozenset(map(Reduction, named))


def _number(fields: Mapping[str, object], key: str, *, least: int) -> int:
    if type(value := fields.get(key)) is not int or value < least:
        raise InvalidInputError(f'"{key}" must be a whole number from {least}')
    return value


def _allow_only(fields: Mapping[str, object], keys: Set[str]) -> None:
    if strays := sorted(fields.keys() - keys):
        raise InvalidInputError(f"the key {quoted(strays[0])} does not belong in it")
