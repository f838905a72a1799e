"""From the goals of a symbolic run to facts of the kernel. Nothing here is trusted."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import z3

from cardproof_proofs.logic.claims import Claim, Derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import prove
from cardproof_spec.logic import And, Bool, Implies


def prove_each(
    premise: Bool, goals: Iterable[Bool], by: Callable[[Bool], Iterable[Fact]] = lambda goal: ()
) -> Fact:
    """That the premise implies all the goals, with one query for each that differs."""
    distinct = {each.get_id(): each for each in map(z3.BoolSort().cast, goals)}.values()
    claims = [Implies(premise, goal) for goal in distinct]
    return prove(Implies(premise, And(*distinct)), [prove(each, by(each)) for each in claims])


@dataclass(frozen=True)
class Explained(Derived):
    """A step of the kernel fails without a picture. These claims say the same, and draw one."""

    explanation: Callable[[], Iterable[Claim]]

    def claims(self) -> Iterator[Claim]:
        return iter(self.explanation())


def explained_by(claims: Callable[[], Iterable[Claim]]) -> Callable[[Derived], Derived]:
    return lambda theorem: Explained(theorem.statement, theorem.expected, claims)
