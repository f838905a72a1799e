"""A user's theorem: its function is run on unknown values, and what it returns is checked."""

import sys
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from inspect import isfunction
from itertools import product
from pathlib import Path
from typing import Final

import z3

import cardproof_proofs
import cardproof_spec
from cardproof.errors import InvalidInputError, quoted
from cardproof_proofs.logic.claims import Claim, Example, Statement, Status, Theorem
from cardproof_proofs.own.parameters import Unknown, parameters_of
from cardproof_spec.logic import And, Between, Implies

_Case = tuple[dict[str, Unknown], Claim]
"""A shape for each parameter, and what the theorem says of those."""

_CASE: Final = z3.Int("case''")
_LIBRARIES: Final = [
    Path(package.__path__[0]) for package in (z3, cardproof_proofs, cardproof_spec)
]

declared: list[Theorem] = []
"""Every theorem so far, so that a file's reader can tell if one has been lost from sight."""


class OwnTheorem(Theorem):
    def claims(self) -> Iterator[Claim]:
        parameters = parameters_of(self.statement)
        cases = defaultdict[tuple[int, str], list[_Case]](list)
        for shapes in product(*parameters.shapes.values()):
            unknowns = dict(zip(parameters.shapes, shapes, strict=True))
            for place, claim in enumerate(self._stated(unknowns)):
                cases[place, claim.case].append((unknowns, claim))
        if not cases:
            raise InvalidInputError("it yields no Claim")
        return (_joined(parameters.setting, each) for each in cases.values())

    def _stated(self, unknowns: dict[str, Unknown]) -> list[Claim]:
        with _no_python_logic():
            stated = self.statement(**{name: each.value for name, each in unknowns.items()})
            claims = list(stated) if isinstance(stated, Iterator | list | tuple) else [stated]
        for claim in claims:
            _check(claim)
        return claims


def theorem(statement: Statement) -> Theorem:
    """Z3 must prove the function's claim, for every value of its parameters."""
    return _declare(statement, Status.PROVED)


def false_claim(statement: Statement) -> Theorem:
    """Z3 must find a counterexample to the function's claim."""
    return _declare(statement, Status.REFUTED)


def _declare(statement: Statement, expected: Status) -> Theorem:
    if not isfunction(statement):
        raise InvalidInputError(f"a theorem is a function, not {quoted(statement)}")
    declared.append(OwnTheorem(statement, expected))
    return declared[-1]


def _check(claim: object) -> None:
    if not isinstance(claim, Claim):
        raise InvalidInputError(f"it must return a Claim, not {_kind_of(claim)}")
    if not isinstance(claim.given, list | tuple):
        raise InvalidInputError(f"`given` must be a list of formulas, not {_kind_of(claim.given)}")
    for part, formulas in ("given", claim.given), ("then", claim.goals.values()):
        for formula in formulas:
            if not isinstance(formula, bool | z3.BoolRef):
                raise InvalidInputError(f"`{part}` has {_kind_of(formula)} in place of a formula")


def _kind_of(value: object) -> str:
    if isinstance(value, z3.ExprRef):
        return "a formula" if z3.is_bool(value) else "a number"
    return "None" if value is None else f"a value of type {type(value).__name__}"


def _joined(setting: Claim, cases: Sequence[_Case]) -> Claim:
    """One claim for all the kinds of move, since the assumptions may rule out some of them."""
    given, goals = [*setting.given, Between(0, _CASE, len(cases) - 1)], defaultdict(list)
    for number, (unknowns, claim) in enumerate(cases):
        assumed = And(*(each.given for each in unknowns.values()), *claim.given)
        given.append(Implies(number == _CASE, assumed))
        for name, goal in claim.goals.items():
            goals[str(name)].append(Implies(number == _CASE, goal))

    def show(example: Example) -> str:
        unknowns, _ = cases[example.number(_CASE)]
        values = (f"{name:11} {each.show(example)}" for name, each in unknowns.items() if each.show)
        return "\n".join(filter(None, [setting.show(example), *values]))

    then = {name: And(*parts) for name, parts in goals.items()}
    return replace(setting, given=given, then=then, case=cases[0][1].case, show=show)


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
