"""What proved code runs on: the checker's intrinsics, and the two objects that it reads."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from types import SimpleNamespace
from typing import Any, Final, NamedTuple

import z3

from cardproof_proofs.tactics import SORTS, WORD, Row, Word, implicit, opaque
from cardproof_proofs.terms import Term
from cardproof_spec.logic import And, Bool, If, Int

INT, BOOL, ROW = SORTS[Int], SORTS[Bool], SORTS[Row]

LEVEL: Final = implicit("level", z3.BitVecSort(8))
"""Which of a loss's sets is meant. It is no `Int`, so that a query about words needs no sums."""


class Position(NamedTuple):
    tableau: Word
    founded: Word
    bottoms: Word
    across: Word
    waste: Int


@opaque
def first(count: Int) -> Word:
    members = z3.BitVecVal(0, WORD)
    for least in range(1, 65):
        members = z3.If(count >= least, z3.BitVecVal(2**least - 1, WORD), members)
    return members


@opaque
def has(members: Word, member: Int) -> Bool:
    return members & first(member + 1) & ~first(member) != 0


def one_if_member(members: Word, member: int) -> Int:
    return If(z3.Extract(member, member, members) == 1, 1, 0)


@opaque
def size(members: Word) -> Int:
    return z3.Sum([one_if_member(members, member) for member in range(64)])


def lowest(members: Word) -> Word:
    return members & -members


def _place(index: Int) -> Int:
    return If(And(index >= 0, index < 16), index, 0)


def entry(row: Row, index: Int) -> Int:
    return row[_place(index)]


INTRINSICS: Final[Mapping[str, tuple[Callable[..., Any], list[z3.SortRef]]]] = {
    "first": (first, [INT]),
    "has": (has, [WORD, INT]),
    "size": (size, [WORD]),
    "lowest": (lowest, [WORD]),
    "total": (lambda one, other: one + other, [WORD, WORD]),
    "position": (Position, [WORD, WORD, WORD, WORD, INT]),
    "row_of": (lambda number: z3.K(INT, number), [INT]),
    "entry": (entry, [ROW, INT]),
    "with_entry": (lambda row, at, number: z3.Store(row, _place(at), number), [ROW, INT, INT]),
}


class Method(NamedTuple):
    """A function of an object. `level` is its first argument, if the sets do not share it."""

    symbol: z3.FuncDeclRef
    level: tuple[Term, ...]

    @property
    def sorts(self) -> list[z3.SortRef]:
        return [self.symbol.domain(at) for at in range(len(self.level), self.symbol.arity())]

    def __call__(self, *values: Any) -> Any:
        return self.symbol(*self.level, *values)


_Members = Mapping[str, list[z3.SortRef]]


def fixed(owner: str, *, shared: _Members, own: _Members) -> SimpleNamespace:
    """An object that does not change: each field is an unknown value, each method a function.

    A loss has one for each of its sets, and its `coarser` is the one at the next level.
    """
    members = {
        name: Method(z3.Function(f"{owner}.{name}", *(at.sort() for at in level), *sorts), level)
        for level, declared in (((), shared), ((LEVEL,), own))
        for names, sorts in declared.items()
        for name in names.split()
    }
    return SimpleNamespace(**{name: f if f.sorts else f() for name, f in members.items()})


COARSER: Final = LEVEL + 1
START: Final = fixed(
    "start",
    shared={
        "tableau founded bottoms across reserve": [WORD],
        "waste draw at_most": [INT],
        "redeals autofill build_on_base moves_runs moves_tops tableau_to_space": [BOOL],
        "reserve_bottom talon_before": [INT, WORD],
    },
    own={
        "dealt free": [WORD],
        "dealt_size": [INT],
        "forgets_layout uses_reach plays_safe stops_at_empty_reserve digs": [BOOL],
        "finds_knots plays_wider looks_ahead": [BOOL],
    },
)
# Nothing is assumed of these, so the theorem holds whatever the sets' slots contain.
KNOWN: Final = fixed(
    "known",
    shared={},
    own={
        "slots": [INT],
        "is_used report": [INT, BOOL],
        "tableau founded bottoms across": [INT, WORD],
        "waste next_alike": [INT, INT],
        "find": [WORD, WORD, WORD, WORD, INT],
    },
)


@dataclass(frozen=True, eq=False, kw_only=True)
class Machine:
    """What the code in one `proved` package may use."""

    package: str
    """It holds `proved`, `start`, `position_set`, and the `intrinsics` that make positions."""
    position: Any
    intrinsics: Mapping[str, tuple[Callable[..., Any], list[Any]]]
    start: SimpleNamespace
    known: SimpleNamespace


MACHINE: Final = Machine(
    package="cardproof.checker", position=Position, intrinsics=INTRINSICS, start=START, known=KNOWN
)
