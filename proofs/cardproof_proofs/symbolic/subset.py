"""The part of Python that proved code is written in. What is not listed here is refused.

A module holds imports, type aliases, immutable constants, enums, named tuples and plain functions,
each named once. So a function keeps nothing between calls, and depends only on its arguments. It
has no way to tell a stand-in from a real value, or to catch a failure.
"""

import ast
import builtins
from collections.abc import Callable, Iterable
from enum import Enum, auto
from typing import Final, NoReturn

from cardproof_proofs.symbolic.paths import give_up
from cardproof_proofs.symbolic.places import place


class Role(Enum):
    """The one use that a name has, besides in annotations."""

    VALUE = auto()
    FUNCTION = auto()
    RECORD = auto()
    ENUM = auto()
    TYPE = auto()


BUILTINS: Final = (
    *("abs", "all", "any", "bool", "enumerate", "frozenset", "len"),
    *("list", "max", "min", "range", "sum", "tuple"),
)
_METHODS: Final = ("index", "_replace")
_LIBRARY: Final = {"enum": ("Enum", "StrEnum", "auto"), "typing": ("Final", "NamedTuple")}

# Syntax that is allowed whenever its parts are.
_IN_CONSTANTS: Final = (
    *(ast.Tuple, ast.BinOp, ast.UnaryOp, ast.Load),
    *(ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod, ast.USub),
)
_IN_FUNCTIONS: Final = (
    *_IN_CONSTANTS,
    *(ast.Return, ast.Assign, ast.AugAssign, ast.If, ast.For, ast.Break, ast.Continue, ast.Pass),
    *(ast.IfExp, ast.BoolOp, ast.And, ast.Or, ast.Not, ast.BitAnd, ast.BitOr, ast.Store),
    *(ast.Compare, ast.Eq, ast.NotEq, ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.In, ast.NotIn),
    *(ast.List, ast.Set, ast.Dict, ast.Subscript, ast.Slice, ast.Starred, ast.keyword),
    *(ast.GeneratorExp, ast.ListComp, ast.comprehension),
)
_IN_ANNOTATIONS: Final = (
    *(ast.Name, ast.Constant, ast.Subscript, ast.Tuple, ast.BinOp, ast.BitOr, ast.Load),
)

Importer = Callable[[str, str], Role | None]
"""The role of a name in another module of the engine, or None if it may not be imported."""


def roles_in(tree: ast.Module, file: str, role_of_import: Importer) -> dict[str, Role]:
    """The names that a module defines. It fails the proof if the module leaves the subset."""
    check = _Check(file, role_of_import)
    for statement in _without_docstrings(tree.body):
        check.definition(statement)
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef):
            check.function(statement)
    return check.roles


class _Check:
    def __init__(self, file: str, role_of_import: Importer) -> None:
        self.roles: dict[str, Role] = {}
        self._file, self._role_of_import = file, role_of_import
        self._locals: set[str] = set()
        self._line = 0

    def definition(self, node: ast.stmt) -> None:
        self._line = node.lineno
        match node:
            case ast.ImportFrom(module=str(module), level=0):
                for alias in node.names:
                    self._import(module, alias)
            case ast.Assign([ast.Name(name)], ast.Subscript(ast.Name("tuple")) as alias):
                self._annotation(alias)
                self._define(name, Role.TYPE)
            case ast.Assign([ast.Name(name)], value):
                self._constant(name, value)
            case ast.AnnAssign(ast.Name(name), annotation, ast.expr() as value):
                self._annotation(annotation)
                self._constant(name, value)
            case ast.ClassDef(name, [ast.Name(base)], []) if self.roles.get(base) is Role.TYPE:
                self._undecorated(node)
                for member in _without_docstrings(node.body):
                    self._member(base, member)
                self._define(name, Role.RECORD if base == "NamedTuple" else Role.ENUM)
            case ast.FunctionDef(name):
                self._undecorated(node)
                self._define(name, Role.FUNCTION)
            case _:
                self._refuse(f"{_quoted(node)} is not allowed at the top of a module")

    def function(self, node: ast.FunctionDef) -> None:
        self._line, given = node.lineno, node.args
        if given.defaults or given.vararg or given.kwarg or given.kwonlyargs or given.posonlyargs:
            self._refuse("a parameter must be a plain name, with no default")
        for annotation in (node.returns, *(each.annotation for each in given.args)):
            self._annotation(annotation)
        self._locals = set()
        for each in ast.walk(node):
            match each:
                case ast.arg(name) | ast.Name(name, ast.Store()):
                    if name in self.roles or name in BUILTINS or name.startswith("__"):
                        self._line = each.lineno
                        self._refuse(f"`{name}` may not be bound in a function")
                    self._locals.add(name)
        self._code(_without_docstrings(node.body), _IN_FUNCTIONS)

    def _import(self, module: str, alias: ast.alias) -> None:
        is_library = alias.name in _LIBRARY.get(module, ())
        role = Role.TYPE if is_library else self._role_of_import(module, alias.name)
        if role is None or alias.asname:
            self._refuse(f"`{ast.unparse(alias)}` may not be imported from {module}")
        self._define(alias.name, role, is_library=is_library)

    def _constant(self, name: str, value: ast.expr) -> None:
        self._code([value], _IN_CONSTANTS)
        self._define(name, Role.VALUE)

    def _member(self, base: str, node: ast.stmt) -> None:
        self._line = node.lineno
        match base, node:
            case "NamedTuple", ast.AnnAssign(ast.Name(), annotation, None | ast.Constant(int())):
                self._annotation(annotation)
            case "Enum" | "StrEnum", ast.Assign(
                [ast.Name(name)], ast.Constant() | ast.Call(ast.Name("auto"), [], [])
            ) if not name.startswith("_"):
                pass
            case _:
                self._refuse(f"{_quoted(node)} is not a plain field or enum member")

    def _undecorated(self, node: ast.FunctionDef | ast.ClassDef) -> None:
        if node.decorator_list or getattr(node, "type_params", None):
            self._refuse(f"`{node.name}` may have no decorator or type parameter")

    def _define(self, name: str, role: Role, *, is_library: bool = False) -> None:
        is_reserved = not is_library and any(name in names for names in _LIBRARY.values())
        if name in self.roles or hasattr(builtins, name) or name.startswith("__") or is_reserved:
            self._refuse(f"`{name}` already has a meaning")
        self.roles[name] = role

    def _annotation(self, node: ast.expr | None) -> None:
        if node and not all(isinstance(part, _IN_ANNOTATIONS) for part in ast.walk(node)):
            self._refuse(f"{_quoted(node)} is not a plain annotation")

    def _code(self, nodes: Iterable[ast.AST], allowed: tuple[type, ...]) -> None:
        for node in nodes:
            self._line = getattr(node, "lineno", self._line)
            self._code(self._parts(node, allowed), allowed)

    def _parts(self, node: ast.AST, allowed: tuple[type, ...]) -> Iterable[ast.AST]:
        """What is left to check of a node that is allowed."""
        in_function = allowed is _IN_FUNCTIONS
        match node:
            case ast.Constant(None | int() | str()):
                return []
            case ast.Name(name) if name in self._locals or self.roles.get(name) is Role.VALUE:
                return []
            case ast.Attribute(ctx=ast.Load()) if self._is_singleton(node):
                return []
            case ast.Attribute(owner, _, ast.Load()) if in_function:
                return [owner]  # the run checks that it is a field
            case ast.Call(ast.Name(name)) if in_function and self._is_callable(name):
                return [*node.args, *node.keywords]
            case ast.Call(ast.Attribute(owner, name)) if in_function and name in _METHODS:
                return [owner, *node.args, *node.keywords]
            case ast.Compare(left, [ast.Is() | ast.IsNot()], [right]) if in_function:
                if not self._is_singleton(right):
                    self._refuse(f"in {_quoted(node)}, `is` needs None or an enum member after it")
                return [left]
            case ast.AnnAssign(ast.Name(), _, ast.expr() as value):
                return [value]  # a local's annotation is never evaluated
        if not isinstance(node, allowed):
            self._refuse(f"{_quoted(node)} is not allowed in proved code")
        return ast.iter_child_nodes(node)

    def _is_callable(self, name: str) -> bool:
        return name in BUILTINS or self.roles.get(name) in (Role.FUNCTION, Role.RECORD)

    def _is_singleton(self, node: ast.expr) -> bool:
        """No stand-in stands for one of these, so `is` answers as in an ordinary run."""
        match node:
            case ast.Attribute(ast.Name(owner), member):
                return self.roles.get(owner) is Role.ENUM and member.isupper()
        return isinstance(node, ast.Constant) and node.value is None

    def _refuse(self, cause: str) -> NoReturn:
        give_up(cause, place(self._file, self._line))


def _without_docstrings(body: list[ast.stmt]) -> list[ast.stmt]:
    return [
        statement
        for statement in body
        if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant))
    ]


def _quoted(node: ast.AST) -> str:
    first_line = ast.unparse(node).strip().partition("\n")[0]
    return f"`{first_line or type(node).__name__}`"
