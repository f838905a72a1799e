"""What is known of one rule: its values, its default, and how it is typed and explained."""

import dataclasses
from collections.abc import Mapping
from typing import Any, NamedTuple, TypeVar

_T = TypeVar("_T")


class RuleField(NamedTuple):
    name: str
    default: object
    words: Mapping[object, str]
    """Each supported value, with the clause that describes it in a report."""
    help: str

    @property
    def flag(self) -> str:
        """The name on the command line, without its dashes."""
        return self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def spellings(self) -> dict[str, object]:
        return {spelling(value): value for value in self.words}

    def supports(self, value: object) -> bool:
        # By type as well, since True == 1 == 1.0.
        return any(type(value) is type(known) and value == known for known in self.words)

    def arguments(self, value: object) -> list[str]:
        """What to type on the command line for this value."""
        if self.is_switch:
            return [f"--{self.flag}" if value else f"--no-{self.flag}"]
        return [f"--{self.flag}", spelling(value)]


def rule(help: str, words: Mapping[_T, str], *, default: _T) -> _T:
    """Declares a field of a dataclass, for `declared_fields` to find."""
    return dataclasses.field(default=default, metadata={"words": words, "help": help})


def declared_fields(rules_class: Any) -> dict[str, RuleField]:
    return {
        field.name: RuleField(field.name, field.default, **field.metadata)
        for field in dataclasses.fields(rules_class)
    }


def spelling(value: object) -> str:
    """A rule's value as it is typed and shown."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unlimited" if value is None else str(value)
