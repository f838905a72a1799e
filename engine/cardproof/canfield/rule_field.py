"""What is known of one rule: its values, its default, and how it is typed and explained."""

import dataclasses
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

_T = TypeVar("_T")


class RuleField(NamedTuple):
    name: str
    default: object
    words: Mapping[object, str]
    """Each supported value, with the clause that describes it in a report."""
    help: str
    typed: Mapping[object, Sequence[str]]
    """The ways to type a value that is not simply its text. The first is the one shown."""

    @property
    def flag(self) -> str:
        """The name on the command line, without its dashes."""
        return self.name.replace("_", "-")

    @property
    def is_switch(self) -> bool:
        return isinstance(self.default, bool)

    @property
    def spellings(self) -> dict[str, object]:
        """The value that each word stands for, in lower case."""
        return {word.lower(): value for value in self.words for word in self._words_for(value)}

    def spelling(self, value: object) -> str:
        return self._words_for(value)[0]

    def choices(self, spell: Callable[[object], str]) -> list[str]:
        """The values for a message, with a long row of numbers as its ends."""
        numbers = [value for value in self.words if type(value) is int]
        if len(numbers) <= 2:
            return list(map(spell, self.words))
        others = (spell(value) for value in self.words if value not in numbers)
        return [f"{spell(numbers[0])} to {spell(numbers[-1])}", *others]

    def supports(self, value: object) -> bool:
        # By type as well, since True == 1 == 1.0.
        return any(type(value) is type(known) and value == known for known in self.words)

    def arguments(self, value: object) -> list[str]:
        """What to type on the command line for this value."""
        if self.is_switch:
            return [f"--{self.flag}" if value else f"--no-{self.flag}"]
        return [f"--{self.flag}", self.spelling(value)]

    def _words_for(self, value: object) -> Sequence[str]:
        if self.is_switch:
            return ["yes" if value else "no"]
        return self.typed.get(value, [str(value)])


def rule(
    help: str,
    words: Mapping[_T, str],
    *,
    default: _T,
    typed: Mapping[_T, Sequence[str]] | None = None,
) -> _T:
    """Declares a field of a dataclass, for `declared_fields` to find."""
    metadata = {"words": words, "help": help, "typed": typed or {}}
    return dataclasses.field(default=default, metadata=metadata)


def declared_fields(rules_class: Any) -> dict[str, RuleField]:
    return {
        field.name: RuleField(field.name, field.default, **field.metadata)
        for field in dataclasses.fields(rules_class)
    }
