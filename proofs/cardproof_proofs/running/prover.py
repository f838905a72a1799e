"""Decides one theorem."""

import time
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Final, NamedTuple

from cardproof.files import atomic_writer
from cardproof_proofs.logic.claims import Claim, Derived, Example, Status, Theorem, named_facts
from cardproof_proofs.logic.instances import with_instances
from cardproof_proofs.logic.kernel import Fact, steps_of
from cardproof_proofs.logic.terms import Refused, Unprovable
from cardproof_proofs.running.objections import fingerprint, objections_to, sentences_assumed
from cardproof_proofs.running.queries import Answer, Query, ask
from cardproof_proofs.symbolic.facts import Explained
from cardproof_spec.logic import Bool, Not

Asker = Callable[[str, Iterable[Bool]], Query]

_NO_ANSWER: Final = "Z3 found no proof and no counterexample"
_SPLIT_THE_STEP: Final = "Split the step into smaller ones, or cite fewer facts in it."
_HELP_Z3: Final = (
    "Name in `given` each card or slot that the argument needs, as in "
    "`is_card(table.at(zone, 1))`; or prove a part as a theorem of its own, and cite it in `using`."
)
_WEAKEN_GIVEN: Final = "Take formulas out of `given`, one at a time, to find those that clash."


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
    advice: str = ""
    """What to try next."""
    statement: str = ""
    """A fingerprint of what a derived theorem says."""
    takes_as_proved: Mapping[str, str] = field(default_factory=dict)
    """By name, the `statement` of each cited theorem that was left to be decided on its own."""

    @property
    def as_expected(self) -> bool:
        return self.status is self.expected


class _Finding(NamedTuple):
    status: Status
    detail: str = ""
    advice: str = ""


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

    known: dict[str, Any] = {}
    try:
        cited = _cited(theorem)
        known["rests_on"] = tuple(dict.fromkeys([*cited, *(it.name for it in theorem.citations())]))
        known["takes_as_proved"] = {name: fingerprint(fact) for name, fact in cited.items()}
        if isinstance(theorem, Derived):
            known["statement"] = fingerprint(theorem.statement.fact)
            known["assumptions"] = sentences_assumed(theorem)
        status, detail, known["advice"] = _decide_theorem(theorem, cited, ask_and_record)
    except (Unprovable, Refused) as reason:
        status, detail = Status.UNKNOWN, str(reason)
    seconds = time.perf_counter() - started
    return Outcome(
        theorem.name, theorem.sentence, status, theorem.expected, seconds, count, detail, **known
    )


def _cited(theorem: Theorem) -> dict[str, Fact]:
    """The derived theorems that it takes as proved. Of two with one name, that is the first."""
    found: dict[str, Fact] = {}
    if isinstance(theorem, Derived):
        for step in steps_of(theorem.statement.fact, named_facts.__contains__)[:-1]:
            if step in named_facts and named_facts[step] != theorem.name:
                found.setdefault(named_facts[step], step)
    for other in theorem.citations():
        found |= {other.name: other.statement.fact} if isinstance(other, Derived) else _cited(other)
    return found


def _decide_theorem(theorem: Theorem, cited: Mapping[str, Fact], ask: Asker) -> _Finding:
    if objection := next(objections_to(theorem), None):
        return _Finding(Status.UNKNOWN, objection)
    if isinstance(theorem, Derived):
        found = _decide_steps(theorem.statement.fact, set(cited.values()), ask)
        if found.status is Status.REFUTED and isinstance(theorem, Explained):
            pictured = _decide_claims(theorem, ask)
            return pictured if pictured.status is Status.REFUTED else found
        return found
    for other in theorem.citations():
        if not isinstance(other, Derived) and _status_of(other) is not Status.PROVED:
            return _Finding(Status.UNKNOWN, rests_on_unproved(other.name), "Mend that one first.")
    return _decide_claims(theorem, ask)


@cache
def _status_of(theorem: Theorem) -> Status:
    """A user's theorem that another cites is decided in the same process, and so is that one."""
    return prove(theorem).status


def rests_on_unproved(name: str) -> str:
    return f"it rests on {name}, which is not proved"


def _decide_steps(theorem: Fact, cited: Set[Fact], ask: Asker) -> _Finding:
    for step in steps_of(theorem, cited.__contains__):
        if step.query is None or step in cited:
            continue
        answer = ask(step.label, [step.query]).answer
        if answer == "unknown":
            return _Finding(Status.UNKNOWN, f"{step.label}: {_NO_ANSWER}", _SPLIT_THE_STEP)
        if answer == "sat" and step.rule == "assume":
            return _Finding(Status.UNKNOWN, f"an assumption is false of the example: {step.label}")
        if answer == "sat":
            return _Finding(Status.REFUTED, f"{step.label}: this step does not follow")
    return _Finding(Status.PROVED)


def _decide_claims(theorem: Theorem, ask: Asker) -> _Finding:
    found = _Finding(Status.UNKNOWN, "the theorem makes no claim")
    for claim in theorem.claims():
        if (found := _decide(claim, ask)).status is not Status.PROVED:
            break
    return found


def _decide(claim: Claim, ask: Asker) -> _Finding:
    if not claim.goals:
        detail = _labelled(claim.case, "the claim has no goal")
        return _Finding(Status.UNKNOWN, detail, "Give `then` a formula.")
    for name, goal in claim.goals.items():
        label = _labelled(claim.case, name)
        answer, example = _satisfy(claim, label, [*claim.given, Not(goal)], ask)
        if example is not None:
            detail = f"{label}\n{claim.show(example)}".strip()
            return _Finding(
                Status.REFUTED if claim.can_refute else Status.UNKNOWN, detail, claim.advice
            )
        if answer != "unsat":
            return _Finding(Status.UNKNOWN, _labelled(label, _NO_ANSWER), _HELP_Z3)
    label = _labelled(claim.case, "the assumptions can hold")
    answer, example = _satisfy(claim, label, claim.given, ask)
    if answer == "unsat":
        detail = _labelled(claim.case, "the assumptions contradict each other")
        return _Finding(Status.UNKNOWN, detail, _WEAKEN_GIVEN)
    if example is None:
        detail = _labelled(claim.case, "Z3 found no example of the assumptions")
        return _Finding(Status.UNKNOWN, detail, _WEAKEN_GIVEN)
    return _Finding(Status.PROVED)


def _satisfy(
    claim: Claim, label: str, formulas: Sequence[Bool], ask: Asker
) -> tuple[Answer, Example | None]:
    query = ask(label, with_instances(formulas, claim.for_all))
    if query.answer == "sat" and claim.complete is not None:
        return "sat", claim.complete(formulas, lambda more: ask(label, more).example)
    return query.answer, query.example


def _labelled(*parts: str) -> str:
    return ": ".join(filter(None, parts))
