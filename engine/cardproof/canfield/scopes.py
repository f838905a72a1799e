"""The rules that a game, a proof, a network or a file format was written for."""

from collections.abc import Iterator, Mapping
from dataclasses import fields
from itertools import product
from typing import Final

from cardproof.canfield.rules import Rules, rules_from_fields

Scope = Mapping[str, tuple[object, ...]]
"""The values allowed for each field. A field that it does not name needs its default."""

# These three never change. So a new rule or value is in no scope until somebody adds it there.
FIRST_RELEASE: Final[Scope] = {
    "draw": (1, 3),
    "passes": (1, None),
    "groups": ("any", "top-or-pile", "pile"),
    "autofill": (False, True),
    "tableau_to_space": (False, True),
    "build_on_base": (False, True),
}
SECOND_RELEASE: Final[Scope] = {
    **FIRST_RELEASE,
    "passes": (*range(1, 10), None),
    "build": ("alternate", "suit", "any"),
    "piles": (3, 4),
    "reserve_size": tuple(range(10, 16)),
    "fixed_base": (None, *range(1, 14)),
    "open_reserve": (False, True),
}
THIRD_RELEASE: Final[Scope] = {
    **SECOND_RELEASE,
    "draw": (1, 2, 3),
    "reserve_size": tuple(range(4, 16)),
    "take_back": (False, True),
}


def settings_outside(rules: Rules, scope: Scope) -> list[str]:
    """Each as it is named in a refusal, such as `passes=3`."""
    return [
        f"{field.name}={value!r}"
        for field in fields(rules)
        if (value := getattr(rules, field.name)) not in scope.get(field.name, (field.default,))
    ]


def readable_by_first_release(rules: Rules) -> bool:
    """For the writers of files, which keep to the oldest format that can hold the rules."""
    return not settings_outside(rules, FIRST_RELEASE)


def rule_sets_in(scope: Scope) -> Iterator[Rules]:
    for values in product(*scope.values()):
        yield rules_from_fields(dict(zip(scope, values, strict=True)))
