"""The language of the proofs: its sorts, its operators, and its three kinds of symbol.

A *variable* stands for every value. A *defined* function has an equation. Any other symbol is
*fixed*: it stands for one unknown thing, such as the rules or a play.
"""

from dataclasses import dataclass
from typing import Final, TypeAlias

import z3

Term: TypeAlias = z3.ExprRef
Word: TypeAlias = z3.BitVecRef
Row: TypeAlias = z3.ArrayRef

INT, BOOL, WORD = z3.IntSort(), z3.BoolSort(), z3.BitVecSort(64)
ROW: Final = z3.ArraySort(INT, INT)
VARIABLE, DEFINED = "?", "$"  # how their names begin

# Each has the meaning that SMT-LIB gives it, and none can hide a function or bind a variable.
_OPERATORS: Final = {
    getattr(z3, f"Z3_OP_{kind}"): text
    for kind, _, text in (
        each.partition(":")
        for each in """
        TRUE:true FALSE:false AND:and OR:or NOT:not IMPLIES:=> XOR:xor EQ:= DISTINCT:distinct
        ITE:ite ADD:+ SUB:- UMINUS:- MUL:* IDIV:div MOD:mod LT:< LE:<= GT:> GE:>=
        BAND:bvand BOR:bvor BXOR:bvxor BNOT:bvnot BNEG:bvneg BADD:bvadd BSUB:bvsub BSHL:bvshl
        BLSHR:bvlshr ULT:bvult ULEQ:bvule CONCAT:concat EXTRACT:extract ZERO_EXT:zero_extend
        SELECT:select STORE:store
        """.split()  # noqa: SIM905
    )
}
_UNITS: Final = {"and": "true", "or": "false", "+": "0"}


class Unprovable(BaseException):
    """Code that a proof cannot follow. Not an `Exception`, so that the code cannot catch it."""


class Refused(ValueError):
    """A term outside the language, or a step outside the rules."""


@dataclass(frozen=True, eq=False)
class Node:
    """A term in SMT-LIB's words. One term always gives the same node."""

    operator: str
    """Or a literal, or the name of a symbol between bars."""
    sort: str
    arguments: tuple["Node", ...] = ()


# By Z3's number for the term, which is kept alive so that no other can take the number.
_nodes: dict[int, tuple[Node, Term]] = {}


def variable(name: str, sort: z3.SortRef) -> Term:
    return z3.Const(VARIABLE + name, sort)


def node_of(term: Term) -> Node:
    """Raises `Refused` unless every part of the term is in the language."""
    if not z3.is_expr(term) or term.ctx is not z3.main_ctx():
        raise Refused(f"a value of type {type(term).__name__} is not a term of the proofs")
    waiting: list[tuple[Term, list[Term] | None]] = [(term, None)]
    while waiting:
        part, children = waiting.pop()
        if children is not None:
            arguments = tuple(_nodes[child.get_id()][0] for child in children)
            _nodes[part.get_id()] = _node(part, arguments), part
        elif part.get_id() not in _nodes:
            if not z3.is_app(part):
                raise Refused("a proof may not use a quantifier, a lambda or a bound variable")
            children = part.children()
            waiting += [(part, children), *((child, None) for child in children)]
    return _nodes[term.get_id()][0]


def _node(term: Term, arguments: tuple[Node, ...]) -> Node:
    symbol, sort = term.decl(), term.sort()
    kind = symbol.kind()
    if not (z3.is_bv_sort(sort) or any(map(sort.eq, (BOOL, INT, ROW)))):
        raise Refused(f"a proof may not use the sort {sort}")
    if kind == z3.Z3_OP_UNINTERPRETED:
        # Z3 can make two symbols that print alike. Only the one that its name gives is allowed.
        named = z3.Function(symbol.name(), *map(symbol.domain, range(symbol.arity())), sort)
        if not symbol.eq(named) or (symbol.name().startswith(VARIABLE) and arguments):
            raise Refused(f"{symbol.name()} is not a plain symbol")
        operator = f"|{symbol.name()}|"
    elif kind in (z3.Z3_OP_ANUM, z3.Z3_OP_BNUM):
        operator = term.sexpr()
    elif kind == z3.Z3_OP_CONST_ARRAY:
        operator = f"(as const {sort.sexpr()})"
    elif kind not in _OPERATORS:
        raise Refused(f"a proof may not use the operator {symbol.name()}")
    elif indices := symbol.params():
        operator = f"(_ {_OPERATORS[kind]} {' '.join(map(str, indices))})"
    elif (operator := _OPERATORS[kind]) in _UNITS and len(arguments) < 2:
        return arguments[0] if arguments else Node(_UNITS[operator], sort.sexpr())
    return Node(operator, sort.sexpr(), arguments)


def below(*roots: Node) -> list[Node]:
    """Every part of some terms, each once and after its arguments."""
    found: dict[Node, None] = {}
    waiting = [(root, False) for root in reversed(roots)]
    while waiting:
        node, is_ready = waiting.pop()
        if is_ready:
            found[node] = None
        elif node not in found:
            waiting += [(node, True), *((each, False) for each in reversed(node.arguments))]
    return list(found)
