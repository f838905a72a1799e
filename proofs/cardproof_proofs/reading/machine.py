"""What all proved code runs on: the machine operations, and objects that do not change."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType, SimpleNamespace
from typing import Any, Final, NamedTuple

import z3

from cardproof_proofs.canfield.symbols import ANY_RULES, AT, LENGTH, SLOT, ZONE, table
from cardproof_proofs.logic.terms import DEFINED, INT, ROW, WORD, Refused, Row, Term, Word, variable
from cardproof_spec.logic import And, If, Int

LEVEL: Final = variable("implicit level", z3.BitVecSort(8))
"""Which of a loss's sets is meant. It is no `Int`, so that a query about words needs no sums."""
FIRST_LEVEL, COARSER = LEVEL.sort().cast(0), LEVEL + 1

_meanings: dict[str, tuple[Term, Term]] = {}
MEANINGS: Final = MappingProxyType(_meanings)
"""By name, each function that has been read: a call with its parameters, and what that gives."""


def symbol_for(name: str, parameters: Sequence[Term], sort: z3.SortRef) -> z3.FuncDeclRef:
    return z3.Function(DEFINED + name, *(each.sort() for each in parameters), sort)


def meaning(name: str, parameters: Sequence[Term], body: Term) -> z3.FuncDeclRef:
    if name in MEANINGS:
        raise Refused(f"{name} already has a meaning")
    symbol = symbol_for(name, parameters, body.sort())
    _meanings[name] = symbol(*parameters), body
    return symbol


def _first(count: Int) -> Word:
    members = z3.BitVecVal(0, WORD)
    for least in range(1, 65):
        members = z3.If(count >= least, z3.BitVecVal(2**least - 1, WORD), members)
    return members


def one_if_member(members: Word, member: int) -> Int:
    return If(z3.Extract(member, member, members) == 1, 1, 0)


def lowest(members: Word) -> Word:
    return members & -members


def _place(index: Int) -> Int:
    return If(And(index >= 0, index < 16), index, 0)


def entry(row: Row, index: Int) -> Int:
    return row[_place(index)]


_SET, _N = variable("members", WORD), variable("number", INT)
_FIRST: Final = meaning("machine.first", [_N], _first(_N))
_HAS: Final = meaning("machine.has", [_SET, _N], _SET & _FIRST(_N + 1) & ~_FIRST(_N) != 0)
_SIZE: Final = meaning("machine.size", [_SET], z3.Sum([one_if_member(_SET, n) for n in range(64)]))

Operations = Mapping[str, tuple[Callable[..., Any], list[Any]]]
"""By name, what each does and the types that it takes."""

INTRINSICS: Final[Operations] = {
    "first": (_FIRST, [INT]),
    "has": (_HAS, [WORD, INT]),
    "size": (_SIZE, [WORD]),
    "lowest": (lowest, [WORD]),
    "total": (lambda one, other: one + other, [WORD, WORD]),
    "row_of": (lambda number: z3.K(INT, number), [INT]),
    "entry": (entry, [ROW, INT]),
    "with_entry": (lambda row, at, number: z3.Store(row, _place(at), number), [ROW, INT, INT]),
}


class Method(NamedTuple):
    """A function of an object. The code does not give the `leading` arguments: a level or time."""

    symbol: z3.FuncDeclRef
    leading: tuple[Any, ...] = ()

    @property
    def sorts(self) -> list[z3.SortRef]:
        return [self.symbol.domain(at) for at in range(len(self.leading), self.symbol.arity())]

    def __call__(self, *values: Any) -> Any:
        return self.symbol(*self.leading, *values)


def members(owner: str, sorts: Mapping[str, list[z3.SortRef]], *level: Term) -> dict[str, Any]:
    """For each field an unknown value, and for each method an unknown function."""
    found = {
        name: Method(z3.Function(f"{owner}.{name}", *(at.sort() for at in level), *its), level)
        for names, its in sorts.items()
        for name in names.split()
    }
    return {name: each if each.sorts else each() for name, each in found.items()}


def array(name: str) -> Method:
    """Unknown words, of which a negative index gives the first."""
    return Method(meaning(name, [_N], z3.Function(name, INT, WORD)(If(_N < 0, 0, _N))))


TABLE: Final = SimpleNamespace(
    **vars(ANY_RULES),
    **{name: getattr(table(0), name) for name in ("base", "waste", "redeals")},
    length=Method(LENGTH, (0,)),
    at=Method(AT, (0,)),
    zone=Method(ZONE, (0,)),
    slot=Method(SLOT, (0,)),
    at_most=z3.Int("at_most"),
)
"""The checker's `Table` is the play's rules and first table, and a bound. Nothing says valid."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Machine:
    """One package of proved code, and all that it may use."""

    label: str
    package: str
    types: Mapping[str, Any]
    """By name, the one object of each class; and `Position`, a named tuple."""
    operations: Operations
    homes: Mapping[str, str]
    """The module of each of those names."""
    base: "Machine | None" = None
    """It may call the functions of this one."""


VALIDITY: Final = Machine(
    label="validity",
    package="cardproof.checker.validity",
    types={"Table": TABLE},
    operations=INTRINSICS,
    homes={
        **dict.fromkeys([*INTRINSICS, "Word", "Row"], "cardproof.checker.intrinsics"),
        "Table": "cardproof.checker.table",
    },
)


def checker(label: str, package: str, types: Mapping[str, Any], operations: Operations) -> Machine:
    """A checker's package holds `proved`, and the modules of its own types and operations."""
    homes = dict.fromkeys([*operations, "Position"], f"{package}.intrinsics")
    homes |= {"Start": f"{package}.inputs", "PositionSet": f"{package}.position_set"}
    return Machine(
        label=label,
        package=f"{package}.proved",
        types={**VALIDITY.types, **types},
        operations={**INTRINSICS, **operations},
        homes={**VALIDITY.homes, **homes},
        base=VALIDITY,
    )
