"""The kernel's bit rules, from its source: the compiled module takes no stand-ins."""

import ast
from pathlib import Path
from typing import Any, Final

from cardproof.solver import pairs
from cardproof_proofs.logic.terms import Unprovable

# No state, no way to tell a stand-in from a number, and no way to catch its failure.
_ALLOWED: Final = (
    *(ast.Return, ast.Assign, ast.If, ast.Expr, ast.Constant, ast.Name, ast.Load, ast.Store),
    *(ast.BinOp, ast.BitAnd, ast.BitOr, ast.BitXor, ast.LShift, ast.RShift, ast.Add, ast.Sub),
    *(ast.Mult, ast.Mod, ast.Pow, ast.UnaryOp, ast.Invert, ast.Not, ast.BoolOp, ast.And, ast.Or),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.IfExp, ast.Call),
    ast.AugAssign,
)


class BitRules:
    """An attribute is a function or constant of some modules, once its syntax has been checked."""

    def __init__(self, *modules: str) -> None:
        self.names: dict[str, Any] = {"__builtins__": {"int": int, "bool": bool}}
        files = (Path(pairs.__file__).parent / f"{module}.py" for module in modules)
        self._body = [(file, node) for file in files for node in ast.parse(file.read_bytes()).body]

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._define(name)
        return self.names[name]

    def _define(self, name: str) -> None:
        if name in self.names:
            return
        node: ast.stmt
        match [(file, node) for file, node in self._body if name in _defined_by(node)]:
            case [(file, ast.FunctionDef(_, given, parts, []) as node)] if not given.defaults:
                local = {each.arg for each in given.args}.union(*map(_defined_by, parts))
            case [(file, ast.Assign([ast.Name()], value) as node)]:
                parts, local = [ast.Expr(value)], set()
            case _:
                raise Unprovable(f"the solver's bit rules may not use {name}")
        for part in (inner for each in parts for inner in ast.walk(each)):
            if not isinstance(part, _ALLOWED):
                place = f"solver/pairs/{file.name}:{getattr(part, 'lineno', node.lineno)}"
                raise Unprovable(f"{place}: a bit rule may not use {type(part).__name__}")
            if isinstance(part, ast.Name) and part.id not in {name, *local}:
                self._define(part.id)
        exec(compile(ast.Module([node], []), file, "exec"), self.names)


def _defined_by(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (node for node in ast.walk(statement) if isinstance(node, ast.Name))
    return {name.id for name in names if isinstance(name.ctx, ast.Store)}


games: Final = BitRules("games", "packing")
