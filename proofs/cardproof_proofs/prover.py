"""Decides one theorem."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from cardproof.files import atomic_writer
from cardproof_proofs.claims import (
    Claim,
    Derived,
    Example,
    Status,
    Theorem,
    Unprovable,
    named_facts,
)
from cardproof_proofs.instances import with_instances
from cardproof_proofs.kernel import Fact
from cardproof_proofs.queries import Answer, Query, ask
from cardproof_proofs.symbolic.facts import Explained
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
    rests_on: tuple[str, ...] = ()
    """The theorems that it cites. It stands only if they do."""
    assumptions: tuple[str, ...] = ()

    @property
    def as_expected(self) -> bool:
        return self.status is self.expected


def prove(theorem: Theorem, smtlib: Path | None = None) -> Outcome:
    """Decide a theorem, given those that it rests on. Each query is written to `smtlib`."""
    started, count = time.perf_counter(), 0

    def ask_and_record(label: str, formulas: Iterable[Bool]) -> Query:
        nonlocal count
        count += 1
        query = ask(label, formulas)
        if smtlib is not None:
            with atomic_writer(smtlib / f"{theorem.name}.{count:04}.smt2") as file:
                file.write(query.as_smtlib().encode())
        return query

    cited: list[str] = []
    assumptions: list[str] = []
    try:
        if isinstance(theorem, Derived):
            fact = theorem.statement.fact
            cited = [named_facts[each] for each in _steps(fact) if _is_cited(each, fact)]
            assumptions = [each.label for each in _steps(fact, whole=True) if each.is_assumed]
            status, detail = _decide_steps(fact, ask_and_record)
            if status is Status.REFUTED and isinstance(theorem, Explained):
                found, picture = _decide_claims(theorem, ask_and_record)
                detail = picture if found is Status.REFUTED else detail
        else:
            status, detail = _decide_claims(theorem, ask_and_record)
    except Unprovable as reason:
        status, detail = Status.UNKNOWN, str(reason)
    return Outcome(
        theorem.name,
        theorem.sentence,
        status,
        theorem.expected,
        time.perf_counter() - started,
        count,
        detail,
        tuple(cited),
        tuple(dict.fromkeys(assumptions)),
    )


def _is_cited(step: Fact, theorem: Fact) -> bool:
    return step is not theorem and step in named_facts


def _steps(theorem: Fact, *, whole: bool = False) -> list[Fact]:
    """Each fact after those that it cites. Unless `whole`, the list stops at other theorems."""
    steps: dict[Fact, None] = {}

    def visit(fact: Fact) -> None:
        if fact not in steps:
            for cited in fact.cites if whole or not _is_cited(fact, theorem) else ():
                visit(cited)
            steps[fact] = None

    visit(theorem)
    return list(steps)


def _decide_steps(theorem: Fact, ask: Asker) -> tuple[Status, str]:
    for step in _steps(theorem):
        if step.query is None or _is_cited(step, theorem):
            continue
        answer = ask(step.label, [step.query]).answer
        if answer == "unknown":
            return Status.UNKNOWN, f"{step.label}: Z3 found no proof and no counterexample"
        if answer == "sat" and step.is_assumed:
            return Status.UNKNOWN, f"an assumption is false of the example: {step.label}"
        if answer == "sat":
            return Status.REFUTED, f"{step.label}: this step does not follow"
    return Status.PROVED, ""


def _decide_claims(theorem: Theorem, ask: Asker) -> tuple[Status, str]:
    status, detail = Status.UNKNOWN, "the theorem makes no claim"
    for claim in theorem.claims():
        status, detail = _decide(claim, ask)
        if status is not Status.PROVED:
            break
    return status, detail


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
