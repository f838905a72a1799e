"""The files of a package of proved code. Each name in them has one fixed meaning.

Cython reads more than Python does: a `.pxd`, the comments at the top, and files of other kinds. So
the `.pxd` must be the one that `header` writes, and the rest is refused.
"""

import ast
import re
from functools import cache
from pathlib import Path
from typing import Final, NamedTuple

import cardproof
from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.reading.machine import Machine

_LIMITS: Final = {"Word": 2**64, "int": 2**15}
_C_TYPES: Final = {"int": "Int", "bool": "bint"}
_CONSTANT: Final = {  # a C literal, which every caller folds, and which the source may assign to
    "int": 'cdef extern from *:\n    Int %s "((long long){%d})"',
    "Word": 'cdef extern from *:\n    Word %s "((unsigned long long){%#x})"',
}
_CALLED_FROM_PYTHON: Final = ("accepts", "describes", "is_valid", "is_won")


class Constant(NamedTuple):
    type: str
    value: int


class Module:
    def __init__(self, file: Path, machine: Machine) -> None:
        self.file, self.machine = file, machine
        self.imports: list[ast.ImportFrom] = []
        self.constants: dict[str, Constant] = {}
        self.functions: dict[str, ast.FunctionDef] = {}
        self.names: list[str] = []
        source = file.read_bytes()
        if not re.fullmatch(rb'"""([ -~]|\r?\n)*', source):
            raise self.refusal(
                ast.Name(file.name), "it must open with its docstring, in plain ASCII"
            )
        for node in ast.parse(source).body:
            self._take(node)
        self.callable = {*self.functions, *(a.name for each in self.imports for a in each.names)}

    def refusal(self, node: ast.AST, why: str = "it is outside the proved subset") -> Unprovable:
        folder = self.machine.package.removeprefix("cardproof.").replace(".", "/")
        place = f"{folder}/{self.file.name}, line {getattr(node, 'lineno', 1)}"
        return Unprovable(f"{place}: {ast.unparse(node).splitlines()[0]}: {why}")

    def _take(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr(ast.Constant(str())) | ast.Import([ast.alias("cython", None)]):
                pass
            case ast.If(test, imports, []) if ast.unparse(test) == "not cython.compiled":
                for each in imports:
                    if not isinstance(each, ast.ImportFrom) or any(a.asname for a in each.names):
                        raise self.refusal(each)
                    self.imports.append(each)
            case ast.AnnAssign(ast.Name(name), ast.Name(kind), ast.Constant(int(value))) if (
                value < _LIMITS.get(kind, 0)
            ):
                self.names.append(name)
                self.constants[name] = Constant(kind, int(value))
            case ast.FunctionDef(name, ast.arguments([], _, None, [], [], None, []), _, []) if (
                not getattr(node, "type_params", None)
            ):
                self.names.append(name)
                self.functions[name] = node
            case _:
                raise self.refusal(node)


def folder_of(machine: Machine) -> Path:
    return Path(cardproof.__file__).parents[1].joinpath(*machine.package.split("."))


@cache
def homes(machine: Machine) -> dict[str, Module]:
    """The module that defines each function and constant."""
    found = read_folder(folder_of(machine), machine)
    headers = {m.file.with_suffix(".pxd"): m for m in found.values() if m.machine is machine}
    for file, module in headers.items():
        if not file.exists() or file.read_text(encoding="latin-1") != header(module, found):
            raise module.refusal(ast.Name(file.name), "it is not what `make headers` writes")
    for file in folder_of(machine).iterdir():
        is_stray = file.suffix in (".pxd", ".pxi", ".pyx", ".pyc") and file not in headers
        if is_stray or (file.is_dir() and file.name != "__pycache__"):
            raise module.refusal(ast.Name(file.name), "it may not lie beside proved code")
    return found


def read_folder(folder: Path, machine: Machine) -> dict[str, Module]:
    modules = [Module(file, machine) for file in sorted(folder.glob("*.py"))]
    given = {**machine.homes, **dict.fromkeys(["cython", "int", "bool", "Int", "bint"], "")}
    found = dict(homes(machine.base)) if machine.base else {}
    for module in modules:
        for name in module.names:
            if name in given or name in found:
                raise module.refusal(ast.Name(name), "the name is taken")
            found[name] = module
    places = given | {name: f"{m.machine.package}.{m.file.stem}" for name, m in found.items()}
    for module in modules:
        for node, name in ((each, alias.name) for each in module.imports for alias in each.names):
            if node.level or node.module != places.get(name):
                raise module.refusal(node, f"{name} may not come from there")
            if name in found and name in found[name].constants:
                module.constants[name] = found[name].constants[name]
        for function in module.functions.values():
            if hidden := _locals_of(function) & {*module.callable, *module.constants}:
                raise module.refusal(function, f"it hides {min(hidden)}")
    return found


def header(module: Module, found: dict[str, Module]) -> str:
    """The `.pxd`, which gives Cython the module's own imports and types, and nothing else."""
    lines = [f"# `make headers` writes this from {module.file.name}."]
    lines.append("from cardproof.checker.intrinsics cimport Int")
    lines += (ast.unparse(each).replace(" import ", " cimport ") for each in module.imports)
    for name in module.names:
        if name in module.constants:
            lines.append(_CONSTANT[module.constants[name].type] % (name, module.constants[name][1]))
            continue
        node, kind = module.functions[name], "cpdef" if name in _CALLED_FROM_PYTHON else "cdef"
        typed = ", ".join(f"{_c_type(each.annotation)} {each.arg}" for each in node.args.args)
        ending = "except -1" if _reports(name, found, set()) else "noexcept nogil"
        lines.append(f"{kind} {_c_type(node.returns)} {name}({typed}) {ending}")
    return "\n".join(lines) + "\n"


def _reports(name: str, found: dict[str, Module], seen: set[str]) -> bool:
    """Whether it leads to `known.report`, the one call that can raise."""
    if name in seen or name not in found or name not in found[name].functions:
        return name.endswith(".report")
    seen.add(name)
    calls = (node for node in ast.walk(found[name].functions[name]) if isinstance(node, ast.Call))
    return any(_reports(ast.unparse(call.func), found, seen) for call in calls)


def _c_type(annotation: ast.expr | None) -> str:
    name = ast.unparse(annotation) if annotation else ""
    return _C_TYPES.get(name, name)


def _locals_of(function: ast.FunctionDef) -> set[str]:
    names = (node for node in ast.walk(function) if isinstance(node, ast.Name))
    assigned = {name.id for name in names if isinstance(name.ctx, ast.Store)}
    return assigned | {each.arg for each in function.args.args}
