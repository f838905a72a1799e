"""Decides some theorems, and all that they rest on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from io import StringIO
from pathlib import Path

from cardproof_proofs.logic.claims import Status
from cardproof_proofs.own.files import theorems_in
from cardproof_proofs.running.discovery import all_theorems
from cardproof_proofs.running.prover import Outcome, prove, rests_on_unproved
from cardproof_proofs.running.workers import in_parallel


def prove_all(
    names: Sequence[str], jobs: int, smtlib: Path | None, files: Mapping[str, str]
) -> Iterator[Outcome]:
    """`files` says where to find the theorems that are a user's own."""
    work = partial(_prove_named, smtlib=smtlib, files=files)
    return with_support(names, lambda wanted: in_parallel(work, wanted, jobs))


def with_support(
    names: Sequence[str], decide: Callable[[Sequence[str]], Iterator[Outcome]]
) -> Iterator[Outcome]:
    """Each outcome once those that it rests on are out. It is `proved` only if they all are."""
    final: dict[str, Outcome] = {}
    waiting: dict[str, Outcome] = {}
    while names:
        for outcome in decide(names):
            has_failed = outcome.status is not Status.PROVED  # whatever it rests on
            waiting[outcome.name] = (
                replace(outcome, rests_on=(), takes_as_proved={}) if has_failed else outcome
            )
            while ready := [it for it in waiting.values() if final.keys() >= {*it.takes_as_proved}]:
                for each in ready:
                    final[each.name] = _given(final, waiting.pop(each.name))
                    yield final[each.name]
        cited = {name for each in waiting.values() for name in each.takes_as_proved}
        names = sorted(cited - waiting.keys() - final.keys())
    for each in waiting.values():
        yield replace(each, status=Status.UNKNOWN, detail="it rests on a circle of theorems")


def _given(final: dict[str, Outcome], outcome: Outcome) -> Outcome:
    for name, statement in outcome.takes_as_proved.items():
        if final[name].status is not Status.PROVED:
            return replace(outcome, status=Status.UNKNOWN, detail=rests_on_unproved(name))
        if final[name].statement != statement:
            detail = f"it cites as {name} something other than that theorem says"
            return replace(outcome, status=Status.UNKNOWN, detail=detail)
    return outcome


def _prove_named(name: str, smtlib: Path | None, files: Mapping[str, str]) -> Outcome:
    if name not in files and name not in all_theorems():
        detail = "it is cited, but is not at the top level of a module of theorems"
        return Outcome(name, "", Status.UNKNOWN, Status.PROVED, 0, 0, detail)
    if name not in files:
        return prove(all_theorems()[name], smtlib)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):  # it has printed once already
        return prove(theorems_in(files[name])[name], smtlib)
