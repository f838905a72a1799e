"""A module of the engine, checked and made ready to run on stand-ins."""

import ast
import builtins
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, Final, NoReturn

from cardproof_proofs.symbolic.entries import check_entries
from cardproof_proofs.symbolic.paths import give_up
from cardproof_proofs.symbolic.places import place
from cardproof_proofs.symbolic.plain import check_enum, check_explored, role_of_import
from cardproof_proofs.symbolic.subset import BUILTINS, Role, roles_in
from cardproof_proofs.symbolic.values import StandIn, type_name

# No source can spell these names.
_FIELD: Final = "<field>"
_METHOD: Final = "<method>"
_SET: Final = "<set>"


def _no_sets(*members: object) -> NoReturn:
    give_up("a set is not modelled")


class Program:
    """The module's own functions, with three changes where Python would not ask a stand-in.

    `len` may return an unknown, a set is made by `set_of` or `empty_set`, and an attribute must be
    one that the real value has. `types` gives the exact type of each function's result, and of each
    record's field, by its name: `step`, `Layout.base`. `members` names those of each enum. The
    engine may call only the functions that have a type here, as no others are proved on their own.
    """

    def __init__(
        self,
        module: ModuleType,
        types: Mapping[str, str],
        members: Mapping[str, Collection[str]],
        *,
        set_of: Callable[..., object] = _no_sets,
        empty_set: Callable[..., object] = _no_sets,
    ) -> None:
        self._file, self._types = str(Path(module.__file__ or "")), types
        if not self._file.endswith(".py"):
            give_up("a binary is running in place of the source", place(self._file, 1))
        tree = ast.parse(Path(self._file).read_bytes())
        self._roles = roles_in(tree, self._file, role_of_import)
        self._check_unchanged(module, tree)
        if "." in module.__name__:
            helpers = {name for name, role in self._roles.items() if role is Role.FUNCTION}
            root = Path(self._file).parents[module.__name__.count(".") - 1]
            check_entries(module.__name__, self._roles.keys() - (helpers - types.keys()), root)
        self._names = {name: vars(module)[name] for name in self._roles}
        self._intercepted: dict[str, object] = {}
        for name, explored in members.items():
            check_enum(self._defined(name, Role.ENUM), explored)
        for name in {key.partition(".")[0] for key in types if "." in key}:
            record = self._defined(name, Role.RECORD)
            explored = [key.partition(".")[2] for key in types if key.startswith(f"{name}.")]
            check_explored(record, "field", record._fields, explored)
        self._names["__builtins__"] = {name: vars(builtins)[name] for name in BUILTINS} | {
            "len": _length,
            "frozenset": empty_set,
            _SET: set_of,
            _FIELD: _field,
            _METHOD: _method,
        }
        tree.body = [_prepared(each) for each in tree.body if isinstance(each, ast.FunctionDef)]
        exec(compile(ast.fix_missing_locations(tree), self._file, "exec"), self._names)

    def call(self, name: str, *arguments: object) -> Any:
        function = self._defined(name, Role.FUNCTION)
        result = function(*arguments)
        self._check_type(name, result, place(self._file, function.__code__.co_firstlineno))
        return result

    def record(self, name: str, fields: Mapping[str, object]) -> Any:
        return self._defined(name, Role.RECORD)(**fields)

    def named(self, name: str, parts: tuple[object, ...]) -> Any:
        """A plain tuple as a record, whose fields and their types it must have."""
        record, where = self._defined(name, Role.RECORD), place(self._file, 1)
        if len(parts) != len(record._fields):
            give_up(f"a tuple of {len(parts)} comes back in place of a {name}", where)
        for field, part in zip(record._fields, parts, strict=True):
            self._check_type(f"{name}.{field}", part, where)
        return record(*parts)

    def intercept(self, name: str, replacement: Callable[..., object]) -> None:
        """The module's calls of a function go to `replacement`. `call` still runs the real one."""
        self._intercepted[name] = self._defined(name, Role.FUNCTION)
        self._names[name] = replacement

    def _defined(self, name: str, role: Role) -> Any:
        if self._roles.get(name) is not role:
            give_up(f"there is no {role.name.lower()} `{name}`", place(self._file, 1))
        return self._intercepted.get(name, self._names[name])

    def _check_type(self, name: str, value: Any, where: str) -> None:
        wanted, found = self._types.get(name), type_name(value)
        if wanted is None or found not in wanted.split(" or "):
            give_up(f"`{name}` comes back as {found}, not {wanted or 'at all'}", where)
        if self._roles.get(found) is Role.RECORD and not isinstance(value, StandIn):
            for field, part in value._asdict().items():
                self._check_type(f"{found}.{field}", part, where)

    def _check_unchanged(self, module: ModuleType, tree: ast.Module) -> None:
        """No other module has altered this one, so the source is what runs."""
        fresh: dict[str, Any] = {"__name__": module.__name__}
        exec(compile(tree, self._file, "exec"), fresh)
        for name in sorted(vars(module).keys() | self._roles.keys()):
            live = vars(module).get(name)
            if name.startswith("__"):
                continue
            is_foreign = isinstance(live, FunctionType) and live.__globals__ is not vars(module)
            if name not in self._roles or _essence(live) != _essence(fresh[name]):
                give_up(f"`{name}` is not what the source makes it", place(self._file, 1))
            if self._roles[name] is Role.FUNCTION and is_foreign:
                give_up(f"`{name}` belongs to another module", place(self._file, 1))
            if self._roles[name] is Role.ENUM:
                check_enum(live)


def _essence(value: object) -> object:
    """Equal for what two runs of one source define."""
    if isinstance(value, FunctionType):
        return value.__code__, value.__defaults__
    if isinstance(value, type):
        # Pickling a class caches `__slotnames__` in it.
        parts = {name: part for name, part in vars(value).items() if name != "__slotnames__"}
        code = {
            name: getattr(part, "__code__", type(part).__name__) for name, part in parts.items()
        }
        return value.__name__, code, repr(parts.get("_fields")), repr(parts.get("_member_map_"))
    return repr(value)


def _prepared(function: ast.FunctionDef) -> ast.stmt:
    function.returns = None
    for parameter in function.args.args:
        parameter.annotation = None
    rewritten: ast.stmt = _Rewriter().visit(function)
    return rewritten


class _Rewriter(ast.NodeTransformer):
    def visit_Call(self, node: ast.Call) -> ast.AST:
        if isinstance(node.func, ast.Attribute):
            node.func = self._call(_METHOD, [node.func.value, ast.Constant(node.func.attr)], node)
        node.args = [*map(self.visit, node.args)]
        node.keywords = [*map(self.visit, node.keywords)]
        return node

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        return self._call(_FIELD, [node.value, ast.Constant(node.attr)], node)

    def visit_Set(self, node: ast.Set) -> ast.AST:
        return self._call(_SET, node.elts, node)

    def _call(self, name: str, arguments: list[ast.expr], original: ast.AST) -> ast.expr:
        call = ast.Call(ast.Name(name, ast.Load()), [*map(self.visit, arguments)], [])
        return ast.copy_location(call, original)


def _field(owner: Any, name: str) -> object:
    if isinstance(owner, StandIn):
        fields = owner.fields
    else:
        fields = getattr(owner, "_fields" if isinstance(owner, tuple) else "__members__", ())
    if name not in fields:
        give_up(f"`.{name}` of {type_name(owner)} is not modelled")
    return getattr(owner, name)


def _method(owner: object, name: str) -> object:
    """An enum of another module could have a method of this name, outside the subset."""
    if not isinstance(owner, StandIn | tuple | list):
        give_up(f"`.{name}` of {type_name(owner)} is not modelled")
    return getattr(owner, name)


def _length(value: Any, /) -> object:
    """Python's `len` insists on a plain `int`."""
    return value.__len__()
