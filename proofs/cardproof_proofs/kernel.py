"""The only rules by which theorems are composed: assume, define, instantiate and prove.

A `Fact` is a formula without quantifiers that holds for all values of its variables, once the
`query` of every fact that it rests on is found unsatisfiable. Any other symbol is fixed: it stands
for one unknown thing, such as the rules or a play.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import InitVar, dataclass
from typing import Any, Final, TypeAlias, final

import z3

from cardproof_proofs.terms import Term, caller, symbols_in

Values: TypeAlias = Mapping[Term, Any]

_KEY: Final = object()
_VARIABLE, _DEFINED = "?", "$"
_NOT_PLAIN: Final = "an assumption may not use a defined function"
_defined: set[str] = set()
_examples: dict[str, tuple[z3.FuncDeclRef, Term]] = {}


@final
@dataclass(frozen=True, eq=False)
class Fact:
    key: InitVar[object]
    formula: Term
    cites: tuple["Fact", ...] = ()
    query: Term | None = None
    label: str = ""
    is_assumed: bool = False

    def __post_init__(self, key: object) -> None:
        _require(key is _KEY, "only the kernel makes a fact")

    def at(self, values: Values) -> "Fact":
        """The same fact, with terms in place of some variables."""
        return Fact(_KEY, substituted(self.formula, values), (self,))


def variable(name: str, sort: z3.SortRef) -> Term:
    return z3.Const(_VARIABLE + name, sort)


def substituted(term: Term, values: Values) -> Term:
    _require(all(map(_is_variable, values)), "only a variable can be replaced")
    return z3.substitute(term, *((old, old.sort().cast(new)) for old, new in values.items()))


def give_example(symbol: z3.FuncDeclRef, value: Term) -> None:
    """Add to the one example in which all assumptions hold. `z3.Var(n)` stands for argument n."""
    _require(not symbol.name().startswith((_VARIABLE, _DEFINED)), "it is not a fixed symbol")
    _require(symbol.name() not in _examples and not symbols_in(value), "give one plain value")
    _examples[symbol.name()] = symbol, value


def assume(sentence: str, formula: Term) -> Fact:
    """Its query shows that it holds in the example, so assumptions cannot contradict each other."""
    _require(not any(name.startswith(_DEFINED) for name in symbols_in(formula)), _NOT_PLAIN)
    example = z3.substitute_funs(formula, *_examples.values()) if _examples else formula
    return Fact(_KEY, formula, (), z3.Not(example), sentence, is_assumed=True)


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
    function = z3.Function(_DEFINED + name, *(each.sort() for each in parameters), sort)
    value, names = sort.cast(body(function)), {each.decl().name() for each in parameters}
    _require(function.name() not in _defined, f"{name} is defined twice")
    _require(len(names) == len(parameters) and all(map(_is_variable, parameters)), "bad parameters")
    used, measured = symbols_in(value), symbols_in(*measure)
    for symbol in (used - {function.name()} | measured) - names - _defined:
        _require(not symbol.startswith((_VARIABLE, _DEFINED)), f"{name} may not use {symbol}")
    ends: tuple[Fact, ...] = ()
    if function.name() in used:
        inner = {each: z3.Var(place, each.sort()) for place, each in enumerate(parameters)}
        descends = _is_less([substituted(part, inner) for part in measure], measure)
        guarded = z3.If(descends, function(*inner.values()), z3.Const(f"stuck.{sort}", sort))
        goal = value == z3.substitute_funs(value, (function, guarded))
        ends = (prove(goal, by(goal)),)
    _defined.add(function.name())
    return function, Fact(_KEY, function(*parameters) == value, ends)


def prove(
    goal: Term, by: Iterable[Fact] = (), measure: Sequence[Term] = (), given: Iterable[Values] = ()
) -> Fact:
    """The goal, from cited facts. This is the only induction: the proof may also use the goal at
    any values `given`, wherever the `measure` is less there.
    """
    cites = tuple(by)
    _require(all(isinstance(fact, Fact) for fact in cites), "only a fact can be cited")
    known = [fact.formula for fact in cites]
    for values in given:
        is_earlier = _is_less([substituted(part, values) for part in measure], measure)
        known.append(z3.Implies(is_earlier, substituted(goal, values)))
    return Fact(_KEY, goal, cites, z3.And(*known, z3.Not(goal)), caller())


def _is_less(one: Sequence[Term], other: Sequence[Term]) -> Term:
    """Dictionary order on words and on numbers that are not negative. It cannot fall for ever."""
    less = z3.BoolVal(False)
    for part, bound in reversed(list(zip(one, other, strict=True))):
        _require(z3.is_bv(part) or z3.is_int(part), "a measure is made of words and whole numbers")
        falls = z3.ULT(part, bound) if z3.is_bv(part) else z3.And(part >= 0, part < bound)
        less = z3.Or(falls, z3.And(part == bound, less))
    return less


def _is_variable(term: Term) -> bool:
    return bool(z3.is_const(term) and term.decl().name().startswith(_VARIABLE))


def _require(condition: bool, reason: str) -> None:
    if not condition:
        raise ValueError(reason)
