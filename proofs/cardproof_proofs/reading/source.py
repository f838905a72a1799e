"""Reads a function of a checker's `proved` package as a Z3 term, or refuses it.

A call that returns gives the value of that term, compiled or not: no operation here can take a word
outside 64 bits, and `//` and `%` of a negative number are left unknown. `modules` says which names
a function may use.
"""

import ast
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from types import SimpleNamespace
from typing import Any, Final

import z3

from cardproof_proofs.logic.terms import BOOL, INT, ROW, WORD, Term, below, node_of, variable
from cardproof_proofs.reading.machine import COARSER, LEVEL, Machine, Method, meaning, symbol_for
from cardproof_proofs.reading.modules import Module, homes

_Scope = Mapping[str, Any]
_Operations = Mapping[type, Callable[[Any, Any], Any]]

_TYPES: Final = {"Word": WORD, "int": INT, "bool": BOOL, "Row": ROW}
_EQUALITY: Final[_Operations] = {ast.Eq: operator.eq, ast.NotEq: operator.ne}
_ON_WORDS: Final[_Operations] = {
    ast.BitAnd: operator.and_,
    ast.BitOr: operator.or_,
    ast.BitXor: operator.xor,
}
_ON_NUMBERS: Final[_Operations] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}
_OPERATORS: Final[Sequence[tuple[z3.SortRef, _Operations]]] = (
    (WORD, {**_ON_WORDS, **_EQUALITY}),
    (INT, {**_ON_NUMBERS, **_EQUALITY}),
)


@cache
def functions(machine: Machine) -> dict[str, "Function"]:
    """Every function that the machine's code can call, with every statement of it read."""
    found = dict(functions(machine.base)) if machine.base else {}
    for name, module in homes(machine).items():
        if name in module.functions and name not in found:
            found[name] = Function(module, module.functions[name], found)
    for each in found.values():
        _ = each.symbol
    return found


class Function:
    """A call gives the logic's term for it. That leaves out the objects, which are fixed."""

    def __init__(self, module: Module, node: ast.FunctionDef, others: Mapping[str, "Function"]):
        self.module, self._node, self._others = module, node, others
        self._machine = module.machine
        self.scope = {each.arg: self._unknown(each.arg, each.annotation) for each in node.args.args}
        self.sort = _kind(self._unknown("", node.returns))
        if not z3.is_sort(self.sort):
            raise module.refusal(node, "it must return a word, a number, a row or a truth value")
        self._kinds = {name: _kind(value) for name, value in self.scope.items()}
        self._values: dict[tuple[ast.expr, int], tuple[Any, _Scope]] = {}
        self._reached: set[ast.stmt] = set()
        self._being_read: z3.FuncDeclRef | None = None

    def __call__(self, *values: Any, level: Term = LEVEL) -> Term:
        symbol = self.symbol if self._being_read is None else self._being_read
        arguments = _data(values)
        return symbol(*[*arguments, level][: symbol.arity()])

    @cached_property
    def symbol(self) -> z3.FuncDeclRef:
        """It takes the level as a last parameter, if it depends on that."""
        name, parameters = f"{self._machine.label}.{self._node.name}", _data(self.scope.values())
        draft = self._body(symbol_for(name, parameters, self.sort))
        if node_of(LEVEL) in below(node_of(draft)):
            parameters.append(LEVEL)
        return meaning(name, parameters, self._body(symbol_for(name, parameters, self.sort)))

    def _body(self, itself: z3.FuncDeclRef) -> Term:
        self._being_read, self._values = itself, {}
        body = self._run(self._node.body, self.scope)
        self._being_read = None
        for node in ast.walk(self._node):
            if isinstance(node, ast.stmt) and node is not self._node and node not in self._reached:
                raise self.module.refusal(node, "it is never reached")
        return body

    def _unknown(self, name: str, annotation: ast.expr | None) -> Any:
        match annotation:
            case ast.Name("Position") if "Position" in self._machine.types:
                position, sorts = self._machine.operations["position"]
                parts = zip(self._machine.types["Position"]._fields, sorts, strict=True)
                return position(*(variable(f"{name}.{part}", sort) for part, sort in parts))
            case ast.Name(kind) if kind in self._machine.types:
                return self._machine.types[kind]
            case ast.Name(kind) if kind in _TYPES:
                return variable(name, _TYPES[kind])
        raise self.module.refusal(self._node, "a type is missing or unknown")

    def _run(self, statements: Sequence[ast.stmt], scope: _Scope) -> Any:
        self._reached.update(statements[:1])
        match statements:
            case [ast.Expr(ast.Constant(str())), *rest]:
                return self._run(rest, scope)
            case [ast.Return(ast.expr() as value), *_]:
                return self._as(self.sort, value, scope)
            case [ast.If(test, body, otherwise), *rest]:
                sides = (self._run([*side, *rest], scope) for side in (body, otherwise))
                return z3.If(self._truth(test, scope), *sides)
            case [ast.Assign([ast.Tuple(targets)], ast.Tuple(values)), *rest]:
                return self._run(rest, self._assigned(targets, values, scope))
            case [ast.Assign([target], value), *rest]:
                return self._run(rest, self._assigned([target], [value], scope))
            case [ast.AugAssign(target, op, value) as node, *rest]:
                value = ast.copy_location(ast.BinOp(target, op, value), node)
                return self._run(rest, self._assigned([target], [value], scope))
        raise self.module.refusal(statements[0] if statements else self._node)

    def _assigned(self, targets: list[ast.expr], values: list[ast.expr], scope: _Scope) -> _Scope:
        """A name keeps one type, as a C variable must."""
        changed = dict(scope)
        for target, value in zip(targets, values, strict=False):
            if not isinstance(target, ast.Name) or len(targets) != len(values):
                raise self.module.refusal(target)
            kind = self._kinds.setdefault(target.id, _kind(self._value(value, scope)))
            changed[target.id] = self._as(kind, value, scope)
        return changed

    def _as(self, kind: Any, node: ast.expr, scope: _Scope) -> Any:
        value = self._value(node, scope)
        if type(value) is int and (kind is WORD or kind is INT):
            return kind.cast(value)
        if _kind(value) is not kind:
            raise self.module.refusal(node, "it has the wrong type")
        return value

    def _truth(self, node: ast.expr, scope: _Scope) -> Any:
        if isinstance(node, ast.BoolOp):
            joined = z3.And if isinstance(node.op, ast.And) else z3.Or
            return joined([self._truth(part, scope) for part in node.values])
        value = self._value(node, scope)
        return value != 0 if _kind(value) is WORD else self._as(BOOL, node, scope)

    def _value(self, node: ast.expr, scope: _Scope) -> Any:
        """Looking at a part twice, for its type and then its value, must not take twice as long."""
        key = node, id(scope)
        if key not in self._values:
            self._values[key] = self._read(node, scope), scope
        return self._values[key][0]

    def _read(self, node: ast.expr, scope: _Scope) -> Any:
        constants = self.module.constants
        match node:
            case ast.Constant(bool(truth)):
                return z3.BoolVal(truth)
            case ast.Constant(int(number)) if number < 2**15:
                return number
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Name(name) if name in constants:
                return _TYPES[constants[name].type].cast(constants[name].value)
            case ast.Attribute(ast.Name(owner), name) if z3.is_expr(
                field := _of(scope, owner, name)
            ):
                return field
            case ast.UnaryOp(ast.Not(), operand):
                return z3.Not(self._truth(operand, scope))
            case ast.BoolOp(_, parts) if all(self._as(BOOL, p, scope) is not None for p in parts):
                return self._truth(node, scope)
            case ast.IfExp(test, one, other):
                kind = self._shared_kind(one, other, scope)
                if kind is WORD or kind is INT:
                    sides = (self._as(kind, side, scope) for side in (one, other))
                    return z3.If(self._truth(test, scope), *sides)
            case ast.Call(function, arguments, []):
                return self._called(function, arguments, scope)
            case ast.BinOp(left, ast.BitAnd(), ast.UnaryOp(ast.Invert(), right)):
                return self._as(WORD, left, scope) & ~self._as(WORD, right, scope)
            case ast.BinOp(left, ast.RShift(), ast.Constant(int(shift))) if shift < 64:
                return z3.LShR(self._as(WORD, left, scope), shift)
            case ast.BinOp(
                ast.BinOp(_, ast.BitAnd(), ast.Name(mask)) as left,
                ast.LShift(),
                ast.Constant(int(shift)),
            ) if shift < 64 and mask in constants and constants[mask].value << shift < 2**64:
                return self._as(WORD, left, scope) << shift
            case ast.BinOp(left, ast.FloorDiv() | ast.Mod() as op, ast.Constant(int(by))) if (
                by > 0 and any(isinstance(part, ast.Name) for part in ast.walk(left))
            ):  # Cython works out a quotient of literals itself, and rounds it as Python does
                whole = self._as(INT, left, scope)
                unknown = z3.Function(f"negative.{type(op).__name__}", INT, INT, INT)(whole, by)
                return z3.If(
                    whole >= 0, whole % by if isinstance(op, ast.Mod) else whole / by, unknown
                )
            case ast.BinOp(left, op, right) | ast.Compare(left, [op], [right]):
                kind = self._shared_kind(left, right, scope)
                for sort, operations in _OPERATORS:
                    if kind is sort and type(op) in operations:
                        sides = (self._as(kind, side, scope) for side in (left, right))
                        return operations[type(op)](*sides)
        raise self.module.refusal(node)

    def _shared_kind(self, one: ast.expr, other: ast.expr, scope: _Scope) -> Any:
        """A literal takes the type of the other side."""
        return _kind(self._value(other if isinstance(one, ast.Constant) else one, scope))

    def _called(self, function: ast.expr, arguments: list[ast.expr], scope: _Scope) -> Any:
        callee: Callable[..., Any]
        match function:
            case ast.Attribute(ast.Name(owner), name) if isinstance(
                _of(scope, owner, name), Method
            ):
                method = callee = _of(scope, owner, name)
                kinds = [_kind(variable("", sort)) for sort in method.sorts]
            case ast.Name(name) if (
                name in self.module.callable and name in self._machine.operations
            ):
                callee, kinds = self._machine.operations[name]
            case ast.Name(name) if name in self.module.callable and name in self._others:
                other = callee = self._others[name]
                if other._being_read is not None and other is not self:
                    raise self.module.refusal(function, "two functions may not call each other")
                kinds = list(map(_kind, other.scope.values()))
                if (finer := _without_coarser(kinds, arguments)) is not None:
                    callee, arguments = partial(callee, level=COARSER), finer
            case _:
                raise self.module.refusal(function)
        if len(kinds) != len(arguments):
            raise self.module.refusal(function, "it takes another number of arguments")
        return callee(*(self._as(*each, scope) for each in zip(kinds, arguments, strict=True)))


def _without_coarser(kinds: Sequence[Any], arguments: list[ast.expr]) -> list[ast.expr] | None:
    """For a call that gives every object as `name.coarser`, the arguments with just the names."""
    plain = list(arguments)
    for at, kind in enumerate(kinds[: len(arguments)]):
        match arguments[at]:
            case _ if not isinstance(kind, SimpleNamespace):
                pass
            case ast.Attribute(ast.Name() as owner, "coarser"):
                plain[at] = owner
            case _:
                return None
    return plain if plain != arguments else None


def _data(values: Iterable[Any]) -> list[Term]:
    """The arguments other than the fixed objects, with each position taken apart."""
    parts = (each if isinstance(each, tuple) else [each] for each in values)
    return [part for each in parts for part in each if not isinstance(part, SimpleNamespace)]


def _of(scope: _Scope, owner: str, name: str) -> Any:
    return (
        getattr(scope[owner], name, None)
        if isinstance(scope.get(owner), tuple | SimpleNamespace)
        else None
    )


def _kind(value: Any) -> Any:
    """One of the types, or one of the fixed objects."""
    if isinstance(value, SimpleNamespace):
        return value
    if isinstance(value, tuple):
        return type(value)
    return INT if type(value) is int else next(s for s in _TYPES.values() if s.eq(value.sort()))
