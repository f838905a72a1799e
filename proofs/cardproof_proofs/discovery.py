"""Finds the theorems, so that none can be written and then left out."""

import pkgutil
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from importlib import import_module
from types import ModuleType

from cardproof.errors import InvalidInputError, quoted
from cardproof_proofs import theorems
from cardproof_proofs.claims import Theorem


def modules_under(package: ModuleType) -> Iterator[ModuleType]:
    for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        yield import_module(found.name)


def all_theorems() -> dict[str, Theorem]:
    """Every theorem by name, in the order of the source."""
    found: dict[str, Theorem] = {}
    for module in modules_under(theorems):
        for value in vars(module).values():
            if isinstance(value, Theorem) and found.setdefault(value.name, value) is not value:
                raise RuntimeError(f"two theorems are named {value.name}")
    return found


def select(names: Sequence[str]) -> list[Theorem]:
    """The theorems with these names, games or topics, in that order; all for no names."""
    known = all_theorems().values()
    chosen: dict[str, Theorem] = {}
    for name in names:
        matches = {each.name: each for each in known if name in _labels(each)}
        if not matches:
            close = get_close_matches(name, {label for each in known for label in _labels(each)}, 1)
            advice = f"did you mean {close[0]}?" if close else "--list shows them all"
            raise InvalidInputError(f"no theorem is named {quoted(name)}; {advice}")
        chosen |= matches
    return list(chosen.values() if names else known)


def _labels(theorem: Theorem) -> set[str]:
    return {theorem.name, theorem.topic, *theorem.name.split(".")}
