"""The protocol as TypeScript, from the tasks' own annotations. So `tsc` checks both sides agree."""

import json
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Any, Final, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from cardproof.webapp.catalogue import Catalogue
from cardproof.webapp.replies import Engine, Refusal

_PLAIN: Final[dict[object, str]] = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    NoneType: "null",
    object: "unknown",
}


def protocol_in_typescript() -> str:
    interfaces = _Interfaces()
    tasks = []
    for name, task in sorted(Engine().tasks.items()):
        request = get_type_hints(task)
        request.pop("job", None)
        answer = interfaces.spelled(request.pop("return"))
        tasks.append(f"  {name}: {{ request: {interfaces.fields(request)}; answer: {answer} }};")
    for shape in Catalogue, Refusal:
        interfaces.spelled(shape)
    lines = ["// Generated from cardproof.webapp.", "export interface Tasks {", *tasks, "}"]
    return "\n".join([*lines, *interfaces.declarations.values(), ""])


class _Interfaces:
    """Declares each `TypedDict` that it meets."""

    def __init__(self) -> None:
        self.declarations: dict[type, str] = {}

    def fields(self, types: Mapping[str, object], optional: frozenset[str] = frozenset()) -> str:
        each = (f"{key}{'?' * (key in optional)}: {self.spelled(it)}" for key, it in types.items())
        return f"{{ {'; '.join(each)} }}"

    def spelled(self, annotation: Any) -> str:
        origin, arguments = get_origin(annotation), get_args(annotation)
        if is_typeddict(annotation):
            fields = self.fields(get_type_hints(annotation), annotation.__optional_keys__)
            self.declarations[annotation] = f"export interface {annotation.__name__} {fields}"
            return str(annotation.__name__)
        if origin is Literal:
            return " | ".join(map(json.dumps, arguments))
        if origin in (Union, UnionType):
            return " | ".join(map(self.spelled, arguments))
        if origin in (list, Sequence):
            return f"Array<{self.spelled(arguments[0])}>"
        if origin is dict:
            return f"Record<string, {self.spelled(arguments[1])}>"
        return _PLAIN[annotation]
