"""The functions of `cardproof.checker.family.proved`, and what they run on."""

from collections.abc import Callable, Sequence
from types import SimpleNamespace
from typing import Any, Final, NamedTuple, get_type_hints

import z3

from cardproof_proofs.loss.code import Code, Measures, constant
from cardproof_proofs.loss.machine import BOOL, INT, INTRINSICS, Machine, Method, fixed
from cardproof_proofs.tactics import SORTS, WORD, Word
from cardproof_spec.logic import Int


class Position(NamedTuple):
    kind: Int
    tableau: Word
    founded: Word
    bottoms: Word
    low: Word
    high: Word
    piles: Int
    up: Int
    reserve: Int
    talon: Int
    waste: Int
    redeals: Int


_PARTS: Final = {part: SORTS[kind] for part, kind in get_type_hints(Position).items()}


def with_sizes(here: Position, reserve: Int, talon: Int, waste: Int, redeals: Int) -> Position:
    return here._replace(reserve=reserve, talon=talon, waste=waste, redeals=redeals)


class _Record(Method):
    """A method that gives a position: an unknown function for each part."""

    def __call__(self, *values: Any) -> Position:
        parts = (z3.Function(f"{self.symbol}.{part}", INT, sort) for part, sort in _PARTS.items())
        return Position(*(part(*values) for part in parts))


START: Final = fixed(
    "family.start",
    shared={
        "tableau founded bottoms low high bases": [WORD],
        "piles up reserve talon waste redeals draw most_piles at_most passes": [INT],
        "limits_passes moves_runs moves_tops autofill build_on_base tableau_to_space": [BOOL],
        "alternates follows_suit": [BOOL],
        "reserve_card talon_card": [INT, INT],
        "reserve_bottom talon_before": [INT, WORD],
    },
    own={},
)
# Nothing is assumed of these, so the theorem holds whatever the set's slots contain.
KNOWN: Final[SimpleNamespace] = fixed(
    "family.known",
    shared={
        "slots": [INT],
        "is_used report": [INT, BOOL],
        "record": [INT, INT],
        "find": [INT, WORD, WORD, WORD, INT, INT, INT, INT],
    },
    own={},
)
KNOWN.record = _Record(*KNOWN.record)

_INTRINSICS: Final = {name: INTRINSICS[name] for name in ("first", "has")}
_INTRINSICS["position"] = Position, list(_PARTS.values())
_INTRINSICS["with_sizes"] = with_sizes, [Position, INT, INT, INT, INT]

MACHINE: Final = Machine(
    package="cardproof.checker.family",
    position=Position,
    intrinsics=_INTRINSICS,
    start=START,
    known=KNOWN,
)


def _falling(name: str, floor: int = 0) -> Callable[..., Sequence[Any]]:
    return lambda **scope: [scope[name] - floor]


_MEASURES: Final[Measures] = {
    "higher": _falling("steps"),
    "next_slot": lambda slot, **_: [START.talon - slot],
    "slot_after": _falling("count"),
    "last_slot": _falling("slot", -1),
    "lies_under": _falling("steps"),
    "_piles_needed": _falling("row", -4),
    "_narrowest": _falling("row", -4),
    "_fewest_round": _falling("built"),
    "_started": _falling("rows"),
    "_keeps_waste": lambda slot, **_: [START.talon - slot],
    "_keeps_tableau": _falling("card", -1),
    "_keeps_talon": lambda here, place, **_: [here.talon - place],
    "_are_closed": lambda low, high, **_: [high - low],
}
_TRANSPARENT: Final = ("in_row", "keeps_bottoms", "is_filled", "_is_whole", "_lies_on")

code: Final = Code("family", MACHINE, _MEASURES, lambda module, name: name in _TRANSPARENT)


def named(name: str) -> int:
    """One of the code's constants."""
    return constant(name, MACHINE)
