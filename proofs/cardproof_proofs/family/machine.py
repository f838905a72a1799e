"""What the code in `cardproof.checker.suits.proved` runs on."""

from types import SimpleNamespace
from typing import Any, Final, NamedTuple

import z3

from cardproof_proofs.logic.terms import BOOL, INT, WORD, Word
from cardproof_proofs.reading.machine import Method, array, checker, members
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


_SORTS: Final = [WORD if kind is Word else INT for kind in Position.__annotations__.values()]


def with_sizes(here: Position, reserve: Int, talon: Int, waste: Int, redeals: Int) -> Position:
    return here._replace(reserve=reserve, talon=talon, waste=waste, redeals=redeals)


class _Record(Method):
    """A method that gives a position: an unknown function for each part."""

    def __call__(self, *values: Any) -> Position:
        parts = zip(Position._fields, _SORTS, strict=True)
        return Position(*(z3.Function(f"{self.symbol}.{n}", INT, s)(*values) for n, s in parts))


_OF_THE_START: Final = {
    "tableau founded bottoms low high bases": [WORD],
    "piles up reserve talon waste redeals draw most_piles at_most passes": [INT],
    "limits_passes moves_runs moves_tops autofill build_on_base tableau_to_space": [BOOL],
    "take_back alternates follows_suit": [BOOL],
    "reserve_card talon_card": [INT, INT],
}
_OF_THE_SET: Final = {
    "slots": [INT],
    "is_used report": [INT, BOOL],
    "find": [INT, WORD, WORD, WORD, INT, INT, INT, INT],
}
# Nothing is assumed of their values, so the theorem holds whatever they contain.
START: Final = SimpleNamespace(
    **members("family.start", _OF_THE_START),
    reserve_bottom=array("family.start.reserve_bottom"),
    talon_before=array("family.start.talon_before"),
)
KNOWN: Final = SimpleNamespace(
    **members("family.known", _OF_THE_SET),
    record=_Record(z3.Function("family.known.record", INT, INT)),
)

MACHINE: Final = checker(
    "family",
    "cardproof.checker.suits",
    {"Start": START, "PositionSet": KNOWN, "Position": Position},
    {"position": (Position, _SORTS), "with_sizes": (with_sizes, [Position, INT, INT, INT, INT])},
)
