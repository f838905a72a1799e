"""What `cardproof.checker.pairs.proved` runs on. `coarser` is an object one level on."""

from types import SimpleNamespace
from typing import Final, NamedTuple

from cardproof_proofs.logic.terms import BOOL, INT, WORD, Word
from cardproof_proofs.reading.machine import LEVEL, array, checker, members
from cardproof_spec.logic import Int


class Position(NamedTuple):
    tableau: Word
    founded: Word
    bottoms: Word
    across: Word
    waste: Int


_SHARED: Final = {
    "tableau founded bottoms across reserve": [WORD],
    "waste draw at_most": [INT],
    "redeals autofill build_on_base moves_runs moves_tops tableau_to_space": [BOOL],
}
_OF_A_LEVEL: Final = {
    "dealt free": [WORD],
    "dealt_size": [INT],
    "forgets_layout uses_reach plays_safe stops_at_empty_reserve digs": [BOOL],
    "finds_knots plays_wider looks_ahead": [BOOL],
}
_OF_A_SET: Final = {
    "slots": [INT],
    "is_used report": [INT, BOOL],
    "tableau founded bottoms across": [INT, WORD],
    "waste next_alike": [INT, INT],
    "find": [WORD, WORD, WORD, WORD, INT],
}
# Nothing is assumed of their values, so the theorem holds whatever they contain.
START: Final = SimpleNamespace(
    **members("start", _SHARED),
    **members("start", _OF_A_LEVEL, LEVEL),
    reserve_bottom=array("start.reserve_bottom"),
    talon_before=array("start.talon_before"),
)
KNOWN: Final = SimpleNamespace(**members("known", _OF_A_SET, LEVEL))

MACHINE: Final = checker(
    "code",
    "cardproof.checker.pairs",
    {"Start": START, "PositionSet": KNOWN, "Position": Position},
    {"position": (Position, [WORD, WORD, WORD, WORD, INT])},
)
