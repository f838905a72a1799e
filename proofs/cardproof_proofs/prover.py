"""Decides one theorem."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardproof.files import atomic_writer
from cardproof_proofs.claims import Claim, Example, Status, Theorem
from cardproof_proofs.instances import with_instances
from cardproof_proofs.queries import Answer, Query, ask
from cardproof_spec.logic import Bool, Not

Asker = Callable[[str, Iterable[Bool]], Query]


@dataclass(frozen=True)
class Outcome:
    name: str
    claim: str
    status: Status
    expected: Status
    seconds: float
    queries: int
    detail: str
    """The counterexample, or why the status is unknown."""

    @property
    def as_expected(self) -> bool:
        return self.status is self.expected


def prove(theorem: Theorem, smtlib: Path | None = None) -> Outcome:
    """Decide a theorem, and write each query to the folder `smtlib` if one is given."""
    started, count = time.perf_counter(), 0

    def ask_and_record(label: str, formulas: Iterable[Bool]) -> Query:
        nonlocal count
        count += 1
        query = ask(label, formulas)
        if smtlib is not None:
            with atomic_writer(smtlib / f"{theorem.name}.{count:04}.smt2") as file:
                file.write(query.as_smtlib().encode())
        return query

    status, detail = Status.UNKNOWN, "the theorem makes no claim"
    for claim in theorem.claims():
        status, detail = _decide(claim, ask_and_record)
        if status is not Status.PROVED:
            break
    seconds = time.perf_counter() - started
    return Outcome(theorem.name, theorem.sentence, status, theorem.expected, seconds, count, detail)


def _decide(claim: Claim, ask: Asker) -> tuple[Status, str]:
    if not claim.goals:
        return Status.UNKNOWN, _labelled(claim.case, "the claim has no goal")
    for name, goal in claim.goals.items():
        label = _labelled(claim.case, name)
        answer, example = _satisfy(claim, label, [*claim.given, Not(goal)], ask)
        if example is not None:
            return Status.REFUTED, f"{label}\n{claim.show(example)}".strip()
        if answer != "unsat":
            return Status.UNKNOWN, _labelled(label, "Z3 found no proof and no counterexample")
    label = _labelled(claim.case, "the assumptions can hold")
    answer, example = _satisfy(claim, label, claim.given, ask)
    if answer == "unsat":
        return Status.UNKNOWN, _labelled(claim.case, "the assumptions contradict each other")
    if example is None:
        return Status.UNKNOWN, _labelled(claim.case, "Z3 found no example of the assumptions")
    return Status.PROVED, ""


def _satisfy(
    claim: Claim, label: str, formulas: Sequence[Bool], ask: Asker
) -> tuple[Answer, Example | None]:
    query = ask(label, with_instances(formulas, claim.for_all))
    if query.answer == "sat" and claim.complete is not None:
        return "sat", claim.complete(formulas, lambda more: ask(label, more).example)
    return query.answer, query.example


def _labelled(*parts: str) -> str:
    return ": ".join(filter(None, parts))
