"""Decides some theorems, and all that they rest on."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import replace
from functools import partial
from io import StringIO
from pathlib import Path

from cardproof_proofs.claims import Status
from cardproof_proofs.discovery import all_theorems
from cardproof_proofs.own.files import theorems_in
from cardproof_proofs.prover import Outcome, prove
from cardproof_proofs.workers import in_parallel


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
            waiting[outcome.name] = replace(outcome, rests_on=()) if has_failed else outcome
            while ready := [each for each in waiting.values() if final.keys() >= {*each.rests_on}]:
                for each in ready:
                    final[each.name] = _given(final, waiting.pop(each.name))
                    yield final[each.name]
        cited = {name for each in waiting.values() for name in each.rests_on}
        names = sorted(cited - waiting.keys() - final.keys())


def _given(final: dict[str, Outcome], outcome: Outcome) -> Outcome:
    failed = [name for name in outcome.rests_on if final[name].status is not Status.PROVED]
    if not failed:
        return outcome
    detail = f"it rests on {failed[0]}, which is not proved"
    return replace(outcome, status=Status.UNKNOWN, detail=detail)


def _prove_named(name: str, smtlib: Path | None, files: Mapping[str, str]) -> Outcome:
    if name not in files:
        return prove(all_theorems()[name], smtlib)
    with redirect_stdout(StringIO()), redirect_stderr(StringIO()):  # it has printed once already
        return prove(theorems_in(files[name])[name], smtlib)
