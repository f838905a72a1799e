"""A user's theorem: from what its function says, and what it cites, to claims for Z3."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from inspect import isfunction, signature
from itertools import groupby, product
from typing import Any, Final

import z3

from cardproof.errors import InvalidInputError, quoted
from cardproof_proofs.canfield.unknowns import OPENING, TABLE
from cardproof_proofs.logic.claims import Claim, Example, Statement, Status, Theorem
from cardproof_proofs.own import induction
from cardproof_proofs.own.citing import Case, fits, instance
from cardproof_proofs.own.parameters import parameters_of
from cardproof_proofs.own.stating import Citation, claims_of
from cardproof_proofs.theorems.burt.invariant import every_table_of_a_game_is_valid
from cardproof_proofs.theorems.canfield.any_plays import every_table_of_a_play_is_valid
from cardproof_proofs.theorems.canfield.invariant import the_deal_is_valid
from cardproof_spec.burt.play import Step
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Between, Bool, Implies

_CASE: Final = z3.Int("case''")

declared: list["OwnTheorem"] = []
"""Every theorem so far, so that a file's reader can tell if one has been lost from sight."""


@dataclass(frozen=True)
class OwnTheorem(Theorem):
    is_inductive: bool = False

    def __call__(self, *values: Any, **named: Any) -> Citation:
        """For the `using` of another theorem."""
        if self.expected is not Status.PROVED:
            raise InvalidInputError(f"{self.statement.__name__} is false, so it cannot be cited")
        call = signature(self.statement).bind(*values, **named)
        call.apply_defaults()
        return Citation(self, call.arguments)

    def claims(self) -> Iterator[Claim]:
        return iter(self._claims)

    def citations(self) -> list[Theorem]:
        """With cardproof's own theorem that a game's tables are valid, where it relies on that."""
        cited: list[Theorem] = [*dict.fromkeys(each.theorem for each in self._cited)]
        case = self._cases[0]
        if self.is_inductive and case.values_of(Step):
            cited.append(every_table_of_a_game_is_valid)
        tables = (it for each in self._cited for it in each.arguments.values())
        if any(isinstance(it, Table) and it is not TABLE for it in tables) or (
            self.is_inductive and case.values_of(Table)
        ):
            cited += every_table_of_a_play_is_valid, the_deal_is_valid
        return cited

    @property
    def _cited(self) -> list[Citation]:
        return [each for case in self._cases for each in case.claim.using]

    @cached_property
    def _cases(self) -> list[Case]:
        """The function is run once for each, so that what is cited is what is proved."""
        shapes, cases = parameters_of(self.statement).shapes, list[Case]()
        for values in product(*shapes.values()):
            unknowns = dict(zip(shapes, values, strict=True))
            cases += (Case(unknowns, claim) for claim in claims_of(self.statement, unknowns))
        if not cases:
            raise InvalidInputError("it yields no Claim")
        return cases

    @cached_property
    def _claims(self) -> list[Claim]:
        self._refuse_circles([])
        for each in self._cited:
            each.theorem.claims()
        alike = defaultdict[tuple[int, str], list[Case]](list)
        for _, of_one_shape in groupby(self._cases, lambda case: id(case.unknowns)):
            for place, case in enumerate(of_one_shape):
                alike[place, case.claim.case].append(case)
        return [claim for cases in alike.values() for claim in self._joined(cases)]

    def _refuse_circles(self, earlier: list["OwnTheorem"]) -> None:
        if self in earlier:
            raise InvalidInputError(f"{self.statement.__name__} rests on itself")
        for other in {each.theorem for each in self._cited}:
            other._refuse_circles([*earlier, self])

    def _joined(self, cases: Sequence[Case]) -> Iterator[Claim]:
        """One claim for all the kinds of move, since the assumptions may rule out some of them."""
        given, goals = [Between(0, _CASE, len(cases) - 1)], defaultdict(list)
        lemmas: list[Bool] = []
        for number, case in enumerate(cases):
            given.append(Implies(number == _CASE, case.given))
            lemmas += (Implies(number == _CASE, each) for each in self._lemmas(case))
            for name, goal in case.claim.goals.items():
                goals[str(name)].append(Implies(number == _CASE, goal))
        then = {name: And(*parts) for name, parts in goals.items()}
        claim = Claim(given=given, then=then, case=cases[0].claim.case)
        within, setting = partial(_with_parameters, cases), parameters_of(self.statement).setting
        whole = replace(within(setting), given=[*setting.given, *given], case=claim.case)
        if not self.is_inductive:
            yield replace(whole, given=[*whole.given, *lemmas], then=then)
            return
        if not (cases[0].values_of(Step) or any(it is TABLE for it in cases[0].values_of(Table))):
            raise InvalidInputError("an induction over a game needs a Table or a BurtStep")
        yield whole if then else claim  # that `given` can hold, and that there is a goal
        yield from induction.by_induction(
            claim, And(*lemmas), within, bool(cases[0].values_of(Step))
        )

    def _lemmas(self, case: Case) -> Iterator[Bool]:
        is_in_a_game = self.is_inductive or any(it is OPENING for it in case.values_of(Table))
        for cited, arguments in case.claim.using:
            name = cited.statement.__name__
            if cited.is_inductive and not is_in_a_game:
                raise InvalidInputError(
                    f"{name} holds only where a game leads, so mark this @by_induction too"
                )
            if not (fitting := [each for each in cited._cases if fits(each, arguments)]):
                raise InvalidInputError(f"the arguments of {name} do not fit its annotations")
            yield from (instance(each, arguments, case) for each in fitting)


def theorem(statement: Statement) -> OwnTheorem:
    """Z3 must prove the function's claim, for every value of its parameters."""
    return _declare(statement, Status.PROVED)


def false_claim(statement: Statement) -> OwnTheorem:
    """Z3 must find a counterexample to the function's claim."""
    return _declare(statement, Status.REFUTED)


def by_induction(statement: Statement) -> OwnTheorem:
    """A theorem whose `Table` or `BurtStep` is any that a game reaches, not any that is valid."""
    return _declare(statement, Status.PROVED, is_inductive=True)


def _declare(statement: Statement, expected: Status, *, is_inductive: bool = False) -> OwnTheorem:
    if not isfunction(statement):
        raise InvalidInputError(f"a theorem is a function, not {quoted(statement)}")
    declared.append(OwnTheorem(statement, expected, is_inductive))
    return declared[-1]


def _with_parameters(cases: Sequence[Case], setting: Claim) -> Claim:
    """The setting, whose counterexample then has the value of each parameter too."""

    def show(example: Example) -> str:
        unknowns = cases[example.number(_CASE)].unknowns
        values = (f"{name:11} {each.show(example)}" for name, each in unknowns.items() if each.show)
        return "\n".join(filter(None, [setting.show(example), *values]))

    return replace(setting, show=show)
