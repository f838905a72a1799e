"""The only rules that make a fact: assume, suppose, define, instantiate, prove and discharge.

A `Fact` is a formula without quantifiers. It holds for all values of its variables wherever its
`assumptions` do, once the `query` of every fact that it rests on is found unsatisfiable. Each term
that comes in goes through `node_of`, which refuses what is not in the language.
"""

import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass, field
from itertools import count
from pathlib import PurePath
from types import MappingProxyType
from typing import Any, Final, Literal, NamedTuple, TypeAlias, final

import z3

from cardproof_proofs.logic.terms import (
    BOOL,
    DEFINED,
    VARIABLE,
    Node,
    Refused,
    Term,
    below,
    node_of,
    variable,
)

Values: TypeAlias = Mapping[Term, Any]
Instance: TypeAlias = tuple[tuple[Term, Term], ...]
"""Variables, each with the term that takes its place."""
Rule: TypeAlias = Literal["assume", "suppose", "define", "instantiate", "prove", "discharge"]

_KEY: Final = object()
_TOOLS: Final = {"facts", "kernel", "tactics"}


@final
@dataclass(frozen=True, eq=False)
class Fact:
    key: InitVar[object]
    rule: Rule
    formula: Term
    cites: tuple["Fact", ...] = ()
    assumptions: frozenset[Node] = frozenset()
    query: Term | None = None
    label: str = ""
    measure: tuple[Term, ...] = ()
    instances: tuple[Instance, ...] = ()
    number: int = field(default_factory=count().__next__)
    """Facts are numbered as they are made."""

    def __post_init__(self, key: object) -> None:
        _require(key is _KEY, "only the kernel makes a fact")

    def at(self, values: Values) -> "Fact":
        """The same fact, with terms in place of some variables."""
        instance = _instance(values)
        formula = z3.substitute(self.formula, *instance)
        return Fact(
            _KEY, "instantiate", formula, (self,), _assumptions([self]), instances=(instance,)
        )


class ExampleValue(NamedTuple):
    use: Term
    """A fixed symbol, applied to variables."""
    value: Term


_examples: dict[int, ExampleValue] = {}
_equations: dict[str, Fact] = {}
_taken: set[str] = set()

examples: Final = MappingProxyType(_examples)
equations: Final = MappingProxyType(_equations)
"""By the name of the function that each defines."""


def substituted(term: Term, values: Values) -> Term:
    return z3.substitute(term, *_instance(values))


def give_example(symbol: z3.FuncDeclRef, value: Term) -> None:
    """Add to the one example in which all assumptions hold. `z3.Var(n)` stands for argument n."""
    is_unknown = symbol.kind() == z3.Z3_OP_UNINTERPRETED
    _require(is_unknown and symbol.name()[:1] not in (VARIABLE, DEFINED), "it is no fixed symbol")
    parameters = [variable(f"argument {at}", symbol.domain(at)) for at in range(symbol.arity())]
    use, plain = symbol(*parameters), z3.substitute_vars(value, *parameters)
    is_plain = plain.sort().eq(use.sort()) and _symbols(plain) <= _symbols(*parameters)
    _require(symbol.get_id() not in examples and is_plain, "give one plain value")
    node_of(use)
    _examples[symbol.get_id()] = ExampleValue(use, plain)


def assume(sentence: str, formula: Term) -> Fact:
    """Its query shows that it holds in the example, so assumptions cannot contradict each other."""
    _require(not _any_is(DEFINED, formula), "an assumption may not use a defined function")
    values = [(use.decl(), _as_template(value, use.children())) for use, value in examples.values()]
    example = z3.substitute_funs(formula, *values) if values else formula
    return Fact(_KEY, "assume", formula, (), _alone(formula), z3.Not(example), sentence)


def suppose(sentence: str, formula: Term) -> Fact:
    """An assumption without variables, such as what some code returns. It needs no example."""
    _require(not _any_is(VARIABLE, formula), "a supposition may not have a variable")
    return Fact(_KEY, "suppose", formula, (), _alone(formula), label=sentence)


def define(
    name: str,
    parameters: Sequence[Term],
    sort: z3.SortRef,
    body: Callable[[z3.FuncDeclRef], Term],
    measure: Sequence[Term] = (),
    by: Callable[[Term], Iterable[Fact]] = lambda goal: (),
) -> tuple[z3.FuncDeclRef, Fact]:
    """A new function and its equation. It is opaque in any proof that does not cite the equation.

    Its body may call it where the `measure` is less: the query shows that no other call matters.
    """
    parameters, measure = tuple(parameters), tuple(measure)
    _require(DEFINED + name not in _taken, f"{name} is defined twice")
    _taken.add(DEFINED + name)  # before `body` and `by` run, as they could define it too
    is_distinct = len(set(map(node_of, parameters))) == len(parameters)
    _require(is_distinct and all(map(_is_variable, parameters)), "bad parameters")
    function = z3.Function(DEFINED + name, *(each.sort() for each in parameters), sort)
    call, value = function(*parameters), sort.cast(body(function))
    itself, used = _signature(node_of(call)), _symbols(value)
    for symbol in (used - {itself} | _symbols(*measure)) - _symbols(*parameters):
        _require(_is_fixed_or_defined(symbol), f"{name} may not use {symbol[0].strip('|')}")
    cites: tuple[Fact, ...] = ()
    query = None
    if itself in used:
        inner = [z3.Var(place, each.sort()) for place, each in enumerate(parameters)]
        descends = _is_less([_as_template(part, parameters) for part in measure], measure)
        guarded = z3.If(descends, function(*inner), z3.Const("stuck", sort))
        goal = value == z3.substitute_funs(value, (function, guarded))
        cites = tuple(by(goal))
        _require(not _assumptions(cites), f"that {name} ends may not rest on an assumption")
        query = z3.And(*(fact.formula for fact in cites), z3.Not(goal))
    # `==` puts a literal first.
    formula = z3.BoolRef(z3.Z3_mk_eq(call.ctx_ref(), call.as_ast(), value.as_ast()))
    _equations[function.name()] = equation = Fact(
        _KEY, "define", formula, cites, query=query, label=f"{name} ends", measure=measure
    )
    return function, equation


def prove(
    goal: Term, by: Iterable[Fact] = (), measure: Sequence[Term] = (), given: Iterable[Values] = ()
) -> Fact:
    """The goal, from cited facts. This is the only induction: the proof may also use the goal at
    any values `given`, wherever the `measure` is less there.
    """
    cites, measure, instances = tuple(by), tuple(measure), tuple(map(_instance, given))
    assumptions = _assumptions(cites)
    _require(node_of(goal).sort == "Bool", "a goal is a formula")
    known = [fact.formula for fact in cites]
    for instance in instances:
        is_earlier = _is_less([z3.substitute(part, *instance) for part in measure], measure)
        known.append(z3.Implies(is_earlier, z3.substitute(goal, *instance)))
    query = z3.And(*known, z3.Not(goal))
    return Fact(_KEY, "prove", goal, cites, assumptions, query, _caller(), measure, instances)


def discharge(fact: Fact, premise: Term, proofs: Iterable[Fact]) -> Fact:
    """That the premise implies the fact, less each assumption that a proof shows it to imply."""
    proofs = tuple(proofs)
    left, needed = _assumptions([fact]), _assumptions(proofs)
    _require(not _any_is(VARIABLE, premise), "a premise may not have a variable")
    for proof in proofs:
        shown = node_of(proof.formula)
        is_implied = shown.operator == "=>" and shown.arguments[0] is node_of(premise)
        _require(is_implied, "a proof must be of `z3.Implies(premise, assumption)`")
        left -= {shown.arguments[1]}
    formula = z3.Implies(premise, fact.formula)
    return Fact(_KEY, "discharge", formula, (fact, *proofs), left | needed)


def steps_of(theorem: Fact, stop: Callable[[Fact], bool] = lambda fact: False) -> list[Fact]:
    """The facts that it rests on, as they were made. It does not look behind one at a `stop`."""
    _assumptions([theorem])
    found, waiting = {theorem}, list(theorem.cites)
    while waiting:
        if (fact := waiting.pop()) not in found:
            found.add(fact)
            waiting += () if stop(fact) else fact.cites
    return sorted(found, key=lambda fact: fact.number)


def _assumptions(facts: Sequence[Fact]) -> frozenset[Node]:
    _require(all(type(fact) is Fact for fact in facts), "only a fact can be cited")
    return frozenset().union(*(fact.assumptions for fact in facts))


def _alone(formula: Term) -> frozenset[Node]:
    _require(formula.sort().eq(BOOL), "an assumption is a formula")
    return frozenset([node_of(formula)])


def _instance(values: Values) -> Instance:
    instance = tuple((old, old.sort().cast(new)) for old, new in values.items())
    for old, new in instance:
        _require(_is_variable(old), "only a variable can be replaced")
        _require(node_of(old).sort == node_of(new).sort, "a variable keeps its sort")
    return instance


def _is_less(one: Sequence[Term], other: Sequence[Term]) -> Term:
    """Dictionary order on words and on numbers that are not negative. It cannot fall for ever."""
    less = z3.BoolVal(False)
    for part, bound in reversed(list(zip(one, other, strict=True))):
        _require(z3.is_bv(part) or z3.is_int(part), "a measure is made of words and whole numbers")
        node_of(bound)
        falls = z3.ULT(part, bound) if z3.is_bv(part) else z3.And(part >= 0, part < bound)
        less = z3.Or(falls, z3.And(part == bound, less))
    return less


def _as_template(term: Term, parameters: Sequence[Term]) -> Term:
    """In the form that `z3.substitute_funs` takes."""
    places = ((each, z3.Var(place, each.sort())) for place, each in enumerate(parameters))
    return z3.substitute(term, *places)


def _signature(use: Node) -> tuple[str, ...]:
    """Two symbols with one name and other sorts are two symbols."""
    return use.operator, *(each.sort for each in use.arguments), use.sort


def _symbols(*terms: Term) -> set[tuple[str, ...]]:
    return {_signature(node) for node in below(*map(node_of, terms)) if node.operator[0] == "|"}


def _is_fixed_or_defined(symbol: tuple[str, ...]) -> bool:
    name = symbol[0][1:-1]
    if name in equations:
        return _signature(node_of(equations[name].formula.arg(0))) == symbol
    return not name.startswith((VARIABLE, DEFINED))


def _any_is(kind: str, term: Term) -> bool:
    return any(symbol[0].startswith(f"|{kind}") for symbol in _symbols(term))


def _is_variable(term: Term) -> bool:
    return node_of(term).operator.startswith(f"|{VARIABLE}") and bool(z3.is_const(term))


def _caller() -> str:
    """The place in a proof from which the kernel was called."""
    frame = sys._getframe(1)
    while PurePath(frame.f_code.co_filename).stem in _TOOLS and frame.f_back is not None:
        frame = frame.f_back
    code = frame.f_code
    return f"{PurePath(code.co_filename).name}:{frame.f_lineno}, in {code.co_name}"


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise Refused(reason)
