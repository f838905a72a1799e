"""Convenient ways to call the kernel. None is trusted: a mistake here can only fail a proof.

    @definition
    def double(n: Int) -> Int:
        return n + n

    @lemma
    def doubling_grows(n: Int) -> Fact:
        return prove(Implies(n > 0, double(n) > n), [double.equation(n)])

A parameter stands for every value. A lemma is proved once, and a call gives an instance of it.

An `implicit` parameter is listed nowhere. A definition has it if its body speaks of it, and a call
passes it on, unless the call gives another value by name.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cached_property, update_wrapper
from itertools import product
from typing import Any, Final, Generic, TypeVar, cast, get_type_hints

import z3

from cardproof_proofs.logic import kernel
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.terms import BOOL, DEFINED, INT, ROW, WORD, Row, Term, Word, variable
from cardproof_spec.logic import Bool, Int

SORTS: Final[Mapping[object, z3.SortRef]] = {Int: INT, Bool: BOOL, Word: WORD, Row: ROW}

_Tuple = TypeVar("_Tuple")
_definitions: dict[str, "Definition"] = {}
_implicit: dict[str, Term] = {}


def implicit(name: str, sort: z3.SortRef) -> Term:
    return _implicit.setdefault(name, variable(f"implicit {name}", sort))


def variables(function: Callable[..., object]) -> list[Any]:
    """A variable for each parameter. For a named tuple, it is a tuple of variables."""

    def unknown(name: str, kind: Any) -> Any:
        if kind in SORTS:
            return variable(name, SORTS[kind])
        parts = get_type_hints(kind).items()
        return kind(*(unknown(f"{name}.{part}", its_kind) for part, its_kind in parts))

    parameters = inspect.signature(function, eval_str=True).parameters.values()
    return [unknown(each.name, each.annotation) for each in parameters]


def flat(values: Iterable[Any]) -> list[Any]:
    return [part for each in values for part in (flat(each) if isinstance(each, tuple) else [each])]


def bound(values: Mapping[Any, Any]) -> kernel.Values:
    """Values for variables, where a tuple of variables takes a tuple of values."""
    return dict(zip(flat(values), flat(values.values()), strict=True))


class Lemma:
    def __init__(self, statement: Callable[..., Fact]) -> None:
        self.statement = statement
        update_wrapper(self, statement)

    @cached_property
    def parameters(self) -> list[Any]:
        return variables(self.statement)

    @cached_property
    def fact(self) -> Fact:
        return self.statement(*self.parameters)

    def __call__(self, *values: Any, **named: Any) -> Fact:
        return self.fact.at(_values_of(flat(self.parameters), values, named))


def _values_of(
    parameters: Sequence[Term], values: Iterable[Any], named: Mapping[str, Any]
) -> kernel.Values:
    listed = dict(zip(parameters, flat(values), strict=True))
    return listed | {_implicit[name]: value for name, value in named.items()}


lemma = Lemma


class Definition:
    """A function of the logic. A call gives an opaque term, and `equation` says what that is."""

    def __init__(
        self,
        name: str,
        parameters: Sequence[Any],
        sort: z3.SortRef,
        body: Callable[[], Any],
        measure: Sequence[Term] = (),
        ends: Callable[[Term], Iterable[Fact]] = lambda goal: (),
    ) -> None:
        self._name, self._parameters, self._sort = name, flat(parameters), sort
        self._body, self._measure, self._ends = body, measure, ends
        self.stays_opaque = bool(measure)
        self._implicit: dict[str, Term] = {}
        self._symbol: z3.FuncDeclRef | None = None
        self._equation: Fact | None = None
        _definitions.setdefault(DEFINED + name, self)

    def __call__(self, *values: Any, **named: Any) -> Any:
        self._define()
        assert self._symbol is not None
        return self._symbol(*flat(values), *(named.get(*each) for each in self._implicit.items()))

    def equation(self, *values: Any, **named: Any) -> Fact:
        self(*values)
        assert self._equation is not None
        return self._equation.at(_values_of(self._parameters, values, named))

    def equation_of(self, use: Term) -> Fact:
        values, listed = use.children(), len(self._parameters)
        named = dict(zip(self._implicit, values[listed:], strict=True))
        return self.equation(*values[:listed], **named)

    def _define(self) -> None:
        if self._symbol is not None:
            return
        sorts = (each.sort() for each in self._parameters)
        draft = self._value(z3.Function("?itself", *sorts, self._sort))
        used = {use.decl().name() for use in applications(draft, *self._measure)}
        for name in sorted(used & _definitions.keys()):
            if _definitions[name] is not self:
                _definitions[name]._define()  # code that is read names its callees undefined
        self._implicit = {name: it for name, it in _implicit.items() if it.decl().name() in used}
        self._symbol, self._equation = kernel.define(
            self._name,
            [*self._parameters, *self._implicit.values()],
            self._sort,
            self._value if self._measure else lambda symbol: draft,
            self._measure,
            self._ends,
        )

    def _value(self, symbol: z3.FuncDeclRef) -> Term:
        self._symbol = symbol  # so that the body can call it
        try:
            return self._sort.cast(self._body())
        finally:
            self._symbol = None


def definition(
    function: Callable[..., Any], measure: Callable[..., Sequence[Term]] = lambda *_: ()
) -> Definition:
    parameters = variables(function)
    name = _name_of(function)
    sort = SORTS[inspect.signature(function, eval_str=True).return_annotation]
    return Definition(
        name, parameters, sort, lambda: function(*parameters), measure(*parameters), equations
    )


class TupleDefinition(Generic[_Tuple]):
    """A function whose value is a named tuple: one definition for each part."""

    def __init__(self, function: Callable[..., _Tuple]) -> None:
        parameters = variables(function)
        self._kind: Any = inspect.signature(function, eval_str=True).return_annotation

        def part(field: str, kind: object) -> Definition:
            name = f"{_name_of(function)}.{field}"
            return Definition(
                name, parameters, SORTS[kind], lambda: getattr(function(*parameters), field)
            )

        self._parts = [part(*each) for each in get_type_hints(self._kind).items()]

    def __call__(self, *values: Any, **named: Any) -> _Tuple:
        return cast(_Tuple, self._kind(*(part(*values, **named) for part in self._parts)))

    def equations(self, *values: Any, **named: Any) -> list[Fact]:
        return [part.equation(*values, **named) for part in self._parts]


def _name_of(function: Callable[..., object]) -> str:
    return f"{function.__module__.rpartition('.')[2]}.{function.__name__}"


def opaque(function: Callable[..., Any]) -> Definition:
    """A definition that `equations` leaves out, as it does a recursive one."""
    defined = definition(function)
    defined.stays_opaque = True
    return defined


def recursive(measure: Callable[..., Sequence[Term]]) -> Callable[[Callable[..., Any]], Definition]:
    """A definition that calls itself where the `measure` of its parameters is less."""
    return lambda function: definition(function, measure)


def equations(
    *terms: Term, keep: Collection[Definition] = (), reveal: Collection[Definition] = ()
) -> list[Fact]:
    """What each function in the terms is, and so on down. Opaque ones need `reveal`."""
    found: list[Fact] = []
    seen: set[int] = set()
    waiting = list(terms)
    while waiting:
        for use in list(applications(waiting.pop(), seen=seen)):
            known = _definitions.get(use.decl().name())
            if known in reveal or not (known is None or known.stays_opaque or known in keep):
                assert known is not None
                found.append(known.equation_of(use))
                waiting.append(found[-1].formula)
    return found


def applications(*terms: Term, seen: set[int] | None = None) -> Iterator[Term]:
    """Each use of a symbol that Z3 does not interpret. `seen` has the subterms to pass over."""
    # The C interface is several times faster here than Z3's Python objects.
    context, waiting = z3.main_ctx().ref(), [term.as_ast() for term in terms]
    seen = set() if seen is None else seen
    while waiting:
        ast = waiting.pop()
        if ast.value in seen:
            continue
        seen.add(ast.value)
        if z3.Z3_get_ast_kind(context, ast) == z3.Z3_APP_AST:
            count = z3.Z3_get_app_num_args(context, ast)
            waiting += (z3.Z3_get_app_arg(context, ast, index) for index in range(count))
            symbol = z3.Z3_get_app_decl(context, ast)
            if z3.Z3_get_decl_kind(context, symbol) == z3.Z3_OP_UNINTERPRETED:
                yield z3.ExprRef(ast)


def uses(symbol: z3.FuncDeclRef, *sources: Term | Fact) -> Iterator[list[Term]]:
    """The arguments of each use of a symbol."""
    terms = [each.formula if isinstance(each, Fact) else each for each in sources]
    return (use.children() for use in applications(*terms) if use.decl().eq(symbol))


def prove(
    goal: Bool,
    by: Iterable[Fact] = (),
    *,
    measure: Sequence[Term] = (),
    given: Iterable[Mapping[Any, Any]] = (),
) -> Fact:
    return kernel.prove(z3.BoolSort().cast(goal), by, measure, map(bound, given))


def unfold(
    goal: Bool,
    by: Iterable[Fact] = (),
    *,
    keep: Collection[Definition] = (),
    reveal: Collection[Definition] = (),
) -> Fact:
    """`prove`, with the equations of all functions in sight, other than those to `keep` opaque."""
    cites = list(by)
    formulas = (fact.formula for fact in cites)
    return prove(goal, [*cites, *equations(goal, *formulas, keep=keep, reveal=reveal)])


def in_each_case(conditions: Sequence[Bool], goal: Bool, proof: Callable[[Bool], Fact]) -> Fact:
    """Prove a goal apart for each way in which the conditions can fall."""
    cases = product(*((condition, z3.Not(condition)) for condition in conditions))
    return prove(goal, [proof(z3.Implies(z3.And(*case), goal)) for case in cases])


def whatever_they_are(terms: Sequence[Term], goal: Bool) -> Fact:
    """Prove a goal without looking inside some terms, which would only distract Z3."""
    names = [variable(f"any.{place}", term.sort()) for place, term in enumerate(terms)]
    general = prove(z3.substitute(goal, *zip(terms, names, strict=True)))
    return general.at(dict(zip(names, terms, strict=True)))


def together(*facts: Fact) -> Fact:
    return prove(z3.And(*(fact.formula for fact in facts)), facts)
