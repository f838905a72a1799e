"""Holds a theorem to `statement`: its claim, its assumptions, and the code that it speaks of."""

from collections.abc import Iterator
from functools import cache
from hashlib import sha256

import z3

from cardproof_proofs import statement
from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.claims import Derived, Status, Theorem
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.terms import BOOL, Node, below, node_of
from cardproof_proofs.reading.machine import MEANINGS
from cardproof_proofs.statement import Assumption


def objections_to(theorem: Theorem) -> Iterator[str]:
    headline = statement.HEADLINES.get(theorem.name)
    if headline and not (isinstance(theorem, Derived) and theorem.expected is Status.PROVED):
        yield "a headline claim must be derived in the kernel"
    if not isinstance(theorem, Derived):
        return
    fact = theorem.statement.fact
    steps, allowed = kernel.steps_of(fact), _allowed(theorem)
    for step in steps:
        if step.rule in ("assume", "suppose") and step.assumptions & fact.assumptions - {*allowed}:
            yield f"it assumes what statement.py does not allow it: {step.label}"
    if headline and not fact.formula.eq(BOOL.cast(headline.formula())):
        yield "it proves something other than its claim in statement.py"
    if headline and headline.sentence != theorem.sentence:
        yield "its sentence is not the one in statement.py"
    for name, (call, body) in MEANINGS.items():
        defined = kernel.equations.get(call.decl().name())
        if defined and not all(map(z3.eq, defined.formula.children(), (call, body))):
            yield f"{name} is not defined as its source says"


def sentences_assumed(theorem: Derived) -> tuple[str, ...]:
    """In the statement's words, since a proof's own could say anything."""
    assumed = theorem.statement.fact.assumptions
    return tuple(each.sentence for node, each in _allowed(theorem).items() if node in assumed)


def fingerprint(fact: Fact) -> str:
    """Equal in two processes only if the formula, its assumptions and its definitions are."""
    parts = _digest(node_of(fact.formula)), *sorted(map(_digest, fact.assumptions))
    return sha256(repr(parts).encode()).hexdigest()


def _allowed(theorem: Derived) -> dict[Node, Assumption]:
    if not theorem.statement.fact.assumptions:
        return {}
    return {_formula(each): each for each in statement.assumptions_for(theorem.name)}


@cache
def _formula(assumption: Assumption) -> Node:
    return node_of(assumption.formula())


@cache
def _digest(term: Node, defining: str = "") -> str:
    places = {node: place for place, node in enumerate(below(term))}
    lines = [(node.operator, node.sort, *map(places.get, node.arguments)) for node in places]
    names = sorted({node.operator[1:-1] for node in places} & kernel.equations.keys() - {defining})
    meanings = [_digest(node_of(kernel.equations[name].formula), name) for name in names]
    return sha256(repr((lines, meanings)).encode()).hexdigest()
