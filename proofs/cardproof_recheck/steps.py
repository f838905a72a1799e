"""The rules of a derivation. Each step gives a fact, and may ask that a query be unsatisfiable."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from cardproof_recheck.terms import (
    DEFINED,
    SYMBOL,
    Term,
    formula,
    parts,
    require,
    rewritten,
    substituted,
    term,
)

Step = Mapping[str, Any]


class Fact(NamedTuple):
    """The formula holds for all values of its variables, wherever the assumptions do."""

    formula: Term
    assumptions: frozenset[Term] = frozenset()


class Derivation:
    def __init__(self, terms: Mapping[int, Term], example: Sequence[Sequence[int]]) -> None:
        self.facts: dict[int, Fact] = {}
        self.uncited: set[int] = set()
        self.queries: dict[int, Term] = {}
        self.equations: dict[tuple[str, ...], Term] = {}
        self._terms, self._spoken_of = terms, set[tuple[str, ...]]()
        self._example = {terms[use].signature: (terms[use], terms[it]) for use, it in example}
        for use, value in self._example.values():
            symbols = {each for each in parts(value) if each.operator.startswith(SYMBOL)}
            require(symbols <= {*use.arguments}, "an example's value is not in its own parameters")

    def add(self, step: Step) -> None:
        number, by = step["step"], step["by"]
        require(number not in self.facts and self.facts.keys() >= {*by}, "it cites a missing step")
        require(not by or step["rule"] not in ("assume", "suppose"), "an assumption cites nothing")
        rule = getattr(self, f"_rule_{step['rule']}")
        self.facts[number] = fact = rule(step, [self.facts[each] for each in by])
        require(fact.formula.sort == "Bool", "its fact is no formula")
        self.uncited = self.uncited - {*by} | {number}

    def _rule_assume(self, step: Step, cited: list[Fact]) -> Fact:
        """It must hold in the one example, so that the assumptions cannot clash."""

        def in_the_example(part: Term) -> Term:
            use, value = self._example.get(part.signature, (part, None))
            return _at(use, value, part) if value and _is_fixed(part) else part

        assumed = self._terms[step["formula"]]
        self._ask(step, [], rewritten(assumed, in_the_example))
        return Fact(assumed, frozenset([assumed]))

    def _rule_suppose(self, step: Step, cited: list[Fact]) -> Fact:
        supposed = _closed(self._terms[step["formula"]])
        return Fact(supposed, frozenset([supposed]))

    def _rule_define(self, step: Step, cited: list[Fact]) -> Fact:
        """A function that no definition has spoken of. It calls itself only lower in a measure."""
        call, body = self._terms[step["call"]], self._terms[step["body"]]
        measure, parameters = [self._terms[each] for each in step["measure"]], call.arguments
        variables = {each for each in parts(call, body, *measure) if each.is_variable}
        require(variables == {*parameters} and len(variables) == len(parameters), "bad parameters")
        require(call.operator.startswith(DEFINED) and call.sort == body.sort, "a bad name or sort")
        self._spoken_of |= {each.signature for each in parts(*measure)}
        require(call.signature not in self._spoken_of, "its function is not new")
        require(not _assumptions(cited), "it rests on an assumption")
        self._spoken_of |= {each.signature for each in parts(call, body)}

        def guarded(part: Term) -> Term:
            if part.signature != call.signature:
                return part
            falls = _is_less([_at(call, each, part) for each in measure], measure)
            return term("ite", part.sort, falls, part, term("|stuck|", part.sort))

        if (with_guards := rewritten(body, guarded)) is not body:
            self._ask(step, [each.formula for each in cited], formula("=", body, with_guards))
        self.equations[call.signature] = formula("=", call, body)
        return Fact(self.equations[call.signature])

    def _rule_instantiate(self, step: Step, cited: list[Fact]) -> Fact:
        [fact], [values] = cited, self._instances(step)
        return Fact(substituted(fact.formula, values), fact.assumptions)

    def _rule_prove(self, step: Step, cited: list[Fact]) -> Fact:
        """From the cited facts, and from the goal itself at instances where the measure is less."""
        goal, measure = self._terms[step["formula"]], [self._terms[it] for it in step["measure"]]
        known = [each.formula for each in cited]
        for values in self._instances(step):
            is_earlier = _is_less([substituted(each, values) for each in measure], measure)
            known.append(formula("=>", is_earlier, substituted(goal, values)))
        self._ask(step, known, goal)
        return Fact(goal, _assumptions(cited))

    def _rule_discharge(self, step: Step, cited: list[Fact]) -> Fact:
        """The premise gives the first fact, less the assumptions that the others derive from it."""
        (fact, *proofs), premise = cited, _closed(self._terms[step["premise"]])
        shown = {each.formula for each in proofs}
        left = {each for each in fact.assumptions if formula("=>", premise, each) not in shown}
        return Fact(formula("=>", premise, fact.formula), _assumptions(proofs) | left)

    def _instances(self, step: Step) -> list[dict[Term, Term]]:
        return [{self._terms[old]: self._terms[new] for old, new in it} for it in step["instances"]]

    def _ask(self, step: Step, known: list[Term], goal: Term) -> None:
        self.queries[step["step"]] = formula("and", formula("true"), *known, formula("not", goal))


def _is_less(one: Sequence[Term], other: Sequence[Term]) -> Term:
    """Dictionary order on words and on numbers that are not negative. It cannot fall for ever."""
    less = formula("false")
    for part, bound in reversed(list(zip(one, other, strict=True))):
        falls = formula("bvult", part, bound)  # the solver refuses this of anything but words
        if part.sort == "Int":
            falls = formula("and", formula(">=", part, term("0", "Int")), formula("<", part, bound))
        less = formula("or", falls, formula("and", formula("=", part, bound), less))
    return less


def _at(call: Term, value: Term, other_call: Term) -> Term:
    """A term in one call's parameters, at the arguments of another."""
    return substituted(value, dict(zip(call.arguments, other_call.arguments, strict=True)))


def _assumptions(facts: Sequence[Fact]) -> frozenset[Term]:
    return frozenset().union(*(each.assumptions for each in facts))


def _is_fixed(use: Term) -> bool:
    return use.operator.startswith(SYMBOL) and not use.is_variable


def _closed(premise: Term) -> Term:
    require(not any(each.is_variable for each in parts(premise)), "its premise has a variable")
    return premise
