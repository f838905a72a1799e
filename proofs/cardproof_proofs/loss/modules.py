"""The files of a checker's `proved` package. Each name in them has one fixed meaning."""

import ast
import re
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Final, NamedTuple

from cardproof_proofs.claims import Unprovable
from cardproof_proofs.loss.machine import INTRINSICS, MACHINE, Machine

_LIMITS: Final = {"Word": 2**64, "int": 2**15}
_C_TYPES: Final = {"int": "Int", "bool": "bint"}


class Constant(NamedTuple):
    type: str
    value: int


class Module:
    def __init__(self, file: Path, machine: Machine) -> None:
        self.file, self.machine = file, machine
        self.imports: list[tuple[ast.ImportFrom, str]] = []
        self.constants: dict[str, Constant] = {}
        self.functions: dict[str, ast.FunctionDef] = {}
        self.names: list[str] = []
        for node in ast.parse(file.read_bytes()).body:
            self._take(node)
        self.callable = {*self.functions, *(name for _, name in self.imports)}

    def refusal(self, node: ast.AST, why: str = "it is outside the proved subset") -> Unprovable:
        folder = self.machine.package.removeprefix("cardproof.").replace(".", "/")
        place = f"{folder}/proved/{self.file.name}, line {getattr(node, 'lineno', 1)}"
        return Unprovable(f"{place}: {ast.unparse(node).splitlines()[0]}: {why}")

    def _take(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant(str())) | ast.Import([ast.alias("cython", None)]):
                pass
            case ast.If(test, imports, []) if ast.unparse(test) == "not cython.compiled":
                for each in imports:
                    if not isinstance(each, ast.ImportFrom) or any(a.asname for a in each.names):
                        raise self.refusal(each)
                    self.imports += [(each, alias.name) for alias in each.names]
            case ast.AnnAssign(ast.Name(name), ast.Name(kind), ast.Constant(int(value))) if (
                value < _LIMITS.get(kind, 0)
            ):
                self._declare(node, name, f"{_c_type(kind)} {name}\n")
                self.constants[name] = Constant(kind, int(value))
            case ast.FunctionDef(name, ast.arguments([], given, None, [], [], None, []), _, []):
                typed = ", ".join(f"{_c_type(each.annotation)} {each.arg}" for each in given)
                self._declare(node, name, f"{_c_type(node.returns)} {name}({typed})")
                self.functions[name] = node
            case _:
                raise self.refusal(node)

    def _declare(self, node: ast.stmt, name: str, declaration: str) -> None:
        header = self.file.with_suffix(".pxd").read_text(encoding="utf-8")
        header = re.sub(r"(?<=\()\s+|\s+(?=\))|(?<=, )\s+", "", header.replace(",\n", ", "))
        if f"def {declaration}" not in header or "@" in header:
            raise self.refusal(node, "its .pxd does not give it just these types")
        self.names.append(name)


def _c_type(annotation: ast.expr | str | None) -> str:
    name = ast.unparse(annotation) if isinstance(annotation, ast.expr) else str(annotation)
    return _C_TYPES.get(name, name)


def _given_names(machine: Machine) -> dict[str, str]:
    """The module of each name that proved code does not define."""
    shared = {*INTRINSICS, "Word", "Row"} - {"position"}
    return {
        **dict.fromkeys([*machine.intrinsics, "Position"], f"{machine.package}.intrinsics"),
        **dict.fromkeys(shared, f"{MACHINE.package}.intrinsics"),
        "Start": f"{machine.package}.start",
        "PositionSet": f"{machine.package}.position_set",
        **dict.fromkeys(["cython", "int", "bool"], ""),
    }


@cache
def homes(machine: Machine = MACHINE) -> dict[str, Module]:
    """The module that defines each function and constant."""
    package = find_spec(f"{machine.package}.proved")
    assert package is not None and package.origin is not None
    return read_folder(Path(package.origin).parent, machine)


def read_folder(folder: Path, machine: Machine = MACHINE) -> dict[str, Module]:
    modules = [Module(file, machine) for file in sorted(folder.glob("*.py"))]
    given, found = _given_names(machine), dict[str, Module]()
    for module in modules:
        for name in module.names:
            if name in given or name in found:
                raise module.refusal(ast.Name(name), "the name is taken")
            found[name] = module
    places = given | {
        name: f"{machine.package}.proved.{home.file.stem}" for name, home in found.items()
    }
    for module in modules:
        for node, name in module.imports:
            if node.level or node.module != places.get(name):
                raise module.refusal(node, f"{name} may not come from there")
            if name in found and name in found[name].constants:
                module.constants[name] = found[name].constants[name]
        for function in module.functions.values():
            if hidden := _locals_of(function) & {*module.callable, *module.constants}:
                raise module.refusal(function, f"it hides {min(hidden)}")
    return found


def _locals_of(function: ast.FunctionDef) -> set[str]:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return assigned | {each.arg for each in function.args.args}
