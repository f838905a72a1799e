"""The line of JSON that opens a certificate. For a win it is the whole file."""

import json
import re
from collections.abc import Iterable, Mapping, Set
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.position_format import format_position, parse_position
from cardproof.canfield.rules import is_original, rule_fields, rules_from_fields
from cardproof.canfield.state import State
from cardproof.canfield.transition import STOCK_SIZE
from cardproof.certificate import family
from cardproof.certificate.claims import (
    ANY_LOSS,
    Claim,
    FamilyLoss,
    Flaw,
    Level,
    Loss,
    Refused,
    Win,
)
from cardproof.certificate.reductions import (
    BUILT_IN,
    Reduction,
    require_applicable,
    setting_outside,
)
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
_FAMILY: Final = "family"


def format_header(claim: Claim) -> bytes:
    """Raises `Refused` rather than make a header that no checker would read."""
    has_payout = not isinstance(claim, Win) and (claim.at_most, claim.moves) != (ANY_LOSS, ())
    has_several_sets = isinstance(claim, Loss) and bool(claim.coarser)
    is_new = has_several_sets or isinstance(claim, FamilyLoss) or not is_original(claim.state.rules)
    fields: dict[str, object] = {
        "format": FORMAT,
        "version": 3 if is_new else 2 if has_payout else 1,
        "verdict": "winnable" if isinstance(claim, Win) else "unwinnable",
        "rules": rule_fields(claim.state.rules),
        "position": json.loads(format_position(claim.state)),
    }
    if isinstance(claim, Win):
        fields["moves"] = [str(move) for move in claim.moves]
    else:
        _require_within_limit(claim)
        if isinstance(claim, FamilyLoss):
            named = {name: family.VERSIONS[name] for name in claim.reductions}
            fields |= {"game": _FAMILY, "reductions": named, "positions": claim.all_positions}
        else:
            fields |= _level_fields(claim.levels[0])
            if has_several_sets:
                fields["coarser"] = list(map(_level_fields, claim.coarser))
        if has_payout:
            fields |= {"at_most": claim.at_most, "moves": [str(move) for move in claim.moves]}
    if len(header := json.dumps(fields).encode() + b"\n") > MOST_HEADER_BYTES:
        raise Refused(_TOO_LONG)
    return header


def _level_fields(level: Level) -> dict[str, object]:
    named = {name: name.version for name in Reduction if name in level.reductions}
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
    if version >= 3 and "game" in fields:
        return _family_loss(fields, state)
    _require_within_limit(loss := _loss(fields, state, version))
    require_applicable(loss)
    return loss


def _loss(fields: Mapping[str, object], state: State, version: int) -> Loss:
    added_keys = {1: set(), 2: _PAYOUT_KEYS, 3: {"coarser", *_PAYOUT_KEYS}}[version]
    first = _level(fields, _COMMON_KEYS | added_keys)
    payout = _payout(fields, is_required=version == 2)
    sets = fields.get("coarser", [])
    if not (isinstance(sets, list) and all(isinstance(each, dict) for each in sets)):
        raise InvalidInputError('"coarser" must be a list of sets')
    coarser = tuple(map(_level, sets))
    return Loss(state, first.reductions, first.dealt, first.positions, *payout, coarser)


def _family_loss(fields: Mapping[str, object], state: State) -> FamilyLoss:
    if fields["game"] != _FAMILY:
        raise Refused(f"it is about the unknown game {quoted(fields['game'])}; upgrade cardproof")
    if setting := setting_outside(state.rules, [family.SCOPE]):
        raise Refused(f"its game and reductions do not support {setting}")
    _allow_only(fields, _COMMON_KEYS | _PAYOUT_KEYS | {"game", "reductions", "positions"})
    named = _named(fields.get("reductions"), family.VERSIONS, family.ALWAYS_NAMED)
    reductions = tuple(name for name in family.VERSIONS if name in named)
    positions = _number(fields, "positions", least=0)
    _require_within_limit(loss := FamilyLoss(state, reductions, positions, *_payout(fields)))
    return loss


def _payout(
    fields: Mapping[str, object], *, is_required: bool = False
) -> tuple[int, tuple[Move, ...]]:
    if not is_required and _PAYOUT_KEYS.isdisjoint(fields):
        return ANY_LOSS, ()
    if (at_most := _number(fields, "at_most", least=0)) > ANY_LOSS:
        raise InvalidInputError(f"a loss allows at most {ANY_LOSS} foundation cards")
    return at_most, _moves(fields, "a payout")


def _level(fields: Mapping[str, object], other_keys: Set[str] = frozenset()) -> Level:
    reductions, dealt = _reductions(fields.get("reductions")), None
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


def _require_within_limit(loss: Loss | FamilyLoss) -> None:
    if isinstance(loss, Loss) and len(loss.levels) > MOST_SETS:
        raise Refused(f"it has more than the limit of {MOST_SETS} sets")
    if loss.all_positions > MOST_POSITIONS:
        raise Refused(f"it has more than the limit of {MOST_POSITIONS:,} positions")


def _reductions(named: object) -> frozenset[Reduction]:
    versions = {reduction.value: reduction.version for reduction in Reduction}
    return frozenset(map(Reduction, _named(named, versions, BUILT_IN)))


def _named(named: object, versions: Mapping[str, int], required: Iterable[str]) -> Set[str]:
    if not isinstance(named, dict):
        raise InvalidInputError("a loss must name its reductions")
    for name in named:
        if name not in versions:
            raise Refused(f"it relies on the unknown reduction {quoted(name)}; upgrade cardproof")
        if (version := _number(named, name, least=1)) != versions[name]:
            raise Refused(
                f"it relies on the unknown version {quoted(version)} of {name}; upgrade cardproof"
            )
    if missing := sorted(set(required) - named.keys()):
        raise InvalidInputError(f"a loss must name {' and '.join(missing)}")
    return set(named)


def _number(fields: Mapping[str, object], key: str, *, least: int) -> int:
    if type(value := fields.get(key)) is not int or value < least:
        raise InvalidInputError(f'"{key}" must be a whole number from {least}')
    return value


def _allow_only(fields: Mapping[str, object], keys: Set[str]) -> None:
    if strays := sorted(fields.keys() - keys):
        raise InvalidInputError(f"the key {quoted(strays[0])} does not belong in it")
