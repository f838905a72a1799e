"""Runs a user's function on unknown values, and checks what it returns."""

import sys
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any, Final, NamedTuple

import z3

import cardproof_proofs
import cardproof_spec
from cardproof.errors import InvalidInputError
from cardproof_proofs.logic.claims import Claim, Statement
from cardproof_proofs.own.parameters import Unknown

_LIBRARIES: Final = [
    Path(package.__path__[0]) for package in (z3, cardproof_proofs, cardproof_spec)
]


class Citation(NamedTuple):
    theorem: Any
    arguments: dict[str, Any]


def claims_of(statement: Statement, unknowns: Mapping[str, Unknown]) -> list[Claim]:
    with _no_python_logic():
        stated: Any = statement(**{name: each.value for name, each in unknowns.items()})
        claims = stated if isinstance(stated, Iterator | list | tuple) else [stated]
        return [_checked(each) for each in claims]


def _checked(claim: object) -> Claim:
    """A copy, as the function may go on to change a list or a dict that it has yielded."""
    if not isinstance(claim, Claim):
        raise InvalidInputError(f"it must return a Claim, not {_kind_of(claim)}")
    if not isinstance(claim.given, list | tuple):
        raise InvalidInputError(f"`given` must be a list of formulas, not {_kind_of(claim.given)}")
    if type(claim.using) not in (list, tuple) or {*map(type, claim.using)} - {Citation}:
        raise InvalidInputError(
            "`using` must be a list of calls of theorems, such as [other(card)]"
        )
    for part, formulas in ("given", claim.given), ("then", claim.goals.values()):
        for formula in formulas:
            if not isinstance(formula, bool | z3.BoolRef):
                raise InvalidInputError(f"`{part}` has {_kind_of(formula)} in place of a formula")
    return replace(
        claim, given=tuple(claim.given), then=dict(claim.goals), using=tuple(claim.using)
    )


def _kind_of(value: object) -> str:
    if isinstance(value, z3.ExprRef):
        return "a formula" if z3.is_bool(value) else "a number"
    return "None" if value is None else f"a value of type {type(value).__name__}"


@contextmanager
def _no_python_logic() -> Iterator[None]:
    """Z3 takes `a == b` in an `if`, `and` or `not` for False, which would change the claim."""
    usual = z3.AstRef.__bool__

    def refuse(term: z3.AstRef) -> bool:
        caller = Path(sys._getframe(1).f_code.co_filename)
        if z3.is_true(term) or z3.is_false(term) or any(map(caller.is_relative_to, _LIBRARIES)):
            return bool(usual(term))
        raise InvalidInputError(
            "Python's `and`, `or`, `not`, `if`, `in` and `a < b < c` cannot take a formula; "
            "use And, Or, Not, If, Implies or Between"
        )

    z3.AstRef.__bool__ = refuse
    try:
        yield
    finally:
        z3.AstRef.__bool__ = usual
