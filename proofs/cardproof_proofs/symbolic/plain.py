"""Checks on what proved code reads from other modules: it must be plain data."""

import ast
import inspect
import sys
from collections.abc import Collection, Mapping
from enum import Enum, EnumType, IntEnum, StrEnum
from types import MemberDescriptorType
from typing import Any, Final

from cardproof.cards import PACK, Card, Rank, Suit
from cardproof_proofs.symbolic.paths import give_up
from cardproof_proofs.symbolic.places import place_of
from cardproof_proofs.symbolic.subset import Role
from cardproof_proofs.symbolic.values import type_name

_ENUM_KINDS: Final[tuple[Any, ...]] = (Enum, IntEnum, StrEnum)
_BARE_ENUMS: Final = {(kind,): kind("Bare", ["MEMBER"]) for kind in _ENUM_KINDS}


def role_of_import(module_name: str, name: str) -> Role | None:
    """Only the engine's enums and literal numbers are read. Its other classes only annotate."""
    module = sys.modules.get(module_name)
    if module is None or module_name.partition(".")[0] != "cardproof":
        return None
    value = vars(module).get(name)
    if isinstance(value, EnumType) and not issubclass(value, int):
        check_enum(value)
        return Role.ENUM
    if isinstance(value, type):
        return Role.TYPE if value.__module__.partition(".")[0] == "cardproof" else None
    is_literal = type(value) is int and _is_only_ever(inspect.getsource(module), name, value)
    return Role.VALUE if is_literal else None


def _is_only_ever(source: str, name: str, value: int) -> bool:
    tree = ast.parse(source)
    bindings = [
        node
        for node in ast.walk(tree)
        if isinstance(node, ast.Name) and node.id == name and not isinstance(node.ctx, ast.Load)
    ]
    return len(bindings) == 1 and f"{name}: Final = {value}" in map(ast.unparse, tree.body)


def check_enum(enum: Any, explored: Collection[str] | None = None) -> None:
    """Its members differ and have no special methods, and are those that the proof explores."""
    bare = _BARE_ENUMS.get(enum.__bases__)
    if bare is None or type(enum) is not EnumType:
        give_up(f"{enum.__name__} is not a plain enum", place_of(enum))
    for name, part in vars(enum).items():
        is_code = callable(part) or hasattr(part, "__get__")
        if name.startswith("__") and is_code and part is not vars(bare).get(name):
            give_up(f"{enum.__name__} may not define `{name}`", place_of(enum))
    members: Mapping[str, Enum] = enum.__members__
    for name, member in members.items():
        is_misspelt = isinstance(member, str) and member != name.lower().replace("_", "-")
        if member.name != name or is_misspelt:
            give_up(f"{enum.__name__}.{name} has the value of another name", place_of(enum))
    if explored is not None:
        check_explored(enum, "member", members, explored)


def check_explored(
    owner: type, what: str, real: Collection[object], explored: Collection[object]
) -> None:
    """Values are compared as written, so that 1 is not taken for True."""
    has, known = set(map(repr, real)), set(map(repr, explored))
    for each in sorted(has - known):
        give_up(f"the proof does not explore {owner.__name__}'s {what} {each}", place_of(owner))
    for each in sorted(known - has):
        give_up(f"{owner.__name__} lacks the {what} {each}", place_of(owner))


def check_fields(owner: type, fields: Collection[str]) -> None:
    """Reading one of these fields runs no code."""
    for name in fields:
        is_slot = isinstance(vars(owner).get(name), MemberDescriptorType)
        if not is_slot or owner.__bases__ != (object,) or "__getattribute__" in vars(owner):
            give_up(f"{owner.__name__}.{name} is not a plain slot", place_of(owner))


def check_cards() -> None:
    """The 52 cards are what their stand-ins take them for."""
    check_fields(Card, ("rank", "suit", "is_red"))
    check_enum(Rank)
    check_enum(Suit)
    for name in {"__eq__", "__ne__"} & vars(Card).keys():
        give_up(f"Card may not define `{name}`", place_of(Card))
    check_explored(Card, "number", range(len(PACK)), range(52))
    for number, card in enumerate(PACK):
        parts = card.rank, card.suit, card.is_red, hash(card)
        types = [*map(type_name, (card, *parts))]
        modelled = number // 4 + 1, number % 4, number % 2 == 1, number
        if parts != modelled or types != ["Card", "Rank", "Suit", "bool", "int"]:
            give_up(
                f"{card} has another rank, suit, colour or hash than the spec's", place_of(Card)
            )
