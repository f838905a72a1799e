"""Holds a derivation to the installed statement, which reads the spec and the checkers afresh."""

from typing import Any

from cardproof_proofs import statement
from cardproof_proofs.logic.terms import BOOL, Node, Unprovable, below, node_of
from cardproof_proofs.reading.machine import MEANINGS
from cardproof_recheck.steps import Derivation, Fact
from cardproof_recheck.terms import Term, Wrong, formula, require, term


def compared(name: str, fact: Fact, derivation: Derivation) -> tuple[str | None, list[str]]:
    """The sentence of its claim, if that is a headline, and those of its assumptions."""
    headline = statement.HEADLINES.get(name)
    try:
        allowed = {_term(it.formula()): it.sentence for it in statement.assumptions_for(name)}
        claim = _term(BOOL.cast(headline.formula())) if headline else fact.formula
    except Unprovable as reason:
        raise Wrong(str(reason)) from None
    require(fact.assumptions <= allowed.keys(), "it assumes what the statement does not allow")
    require(fact.formula is claim, "its conclusion is not the statement's claim")
    for function, (call, body) in MEANINGS.items():
        equation = formula("=", _term(call), _term(body))
        is_as_read = derivation.equations.get(_term(call).signature, equation) is equation
        require(is_as_read, f"it does not define {function} as the installed source does")
    assumed = [sentence for each, sentence in allowed.items() if each in fact.assumptions]
    return headline.sentence if headline else None, assumed


def _term(stated: Any) -> Term:
    made: dict[Node, Term] = {}
    for node in below(node_of(stated)):
        made[node] = term(node.operator, node.sort, *(made[each] for each in node.arguments))
    return made[node]
