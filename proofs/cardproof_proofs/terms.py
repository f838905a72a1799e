"""Looking inside Z3's terms."""

import sys
from collections.abc import Iterator
from pathlib import PurePath
from types import FrameType
from typing import Final, TypeAlias

import z3

Term: TypeAlias = z3.ExprRef

_TOOLS: Final = {"facts", "kernel", "tactics", "terms"}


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
        kind = z3.Z3_get_ast_kind(context, ast)
        if kind == z3.Z3_QUANTIFIER_AST:
            raise ValueError("a proof may not use a quantifier")
        if kind == z3.Z3_APP_AST:
            count = z3.Z3_get_app_num_args(context, ast)
            waiting += (z3.Z3_get_app_arg(context, ast, index) for index in range(count))
            symbol = z3.Z3_get_app_decl(context, ast)
            if z3.Z3_get_decl_kind(context, symbol) == z3.Z3_OP_UNINTERPRETED:
                yield z3.ExprRef(ast)


def symbols_in(*terms: Term) -> set[str]:
    return {use.decl().name() for use in applications(*terms)}


def caller() -> str:
    """The place in a proof from which the kernel was called."""
    frame: FrameType = sys._getframe(1)
    while PurePath(frame.f_code.co_filename).stem in _TOOLS and frame.f_back is not None:
        frame = frame.f_back
    code = frame.f_code
    return f"{PurePath(code.co_filename).name}:{frame.f_lineno}, in {code.co_name}"
