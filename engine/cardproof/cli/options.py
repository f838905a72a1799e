"""Options that several commands share: the rules, the limits and a range of seeds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any

import click

from cardproof.canfield.deals import MAX_SEED
from cardproof.canfield.rules import FIELD_VALUES, PRESETS, Rules, as_rules
from cardproof.errors import quoted
from cardproof.solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]

RULE_HELP: Mapping[str, str] = {
    "draw": "Cards turned by each deal.",
    "passes": "Passes through the stock.",
    "groups": "What moves between piles: any run, the top card or whole pile, or the whole pile.",
    "autofill": "The reserve fills a space at once.",
    "tableau_to_space": "Tableau cards may go into a space.",
    "build_on_base": "A card of the base rank can be built on.",
}


@dataclass(frozen=True, slots=True)
class RuleChoice:
    """What the user said about the rules: perhaps a preset, and any fields to change in it."""

    preset: Rules | None
    changes: Mapping[str, Any]

    @property
    def given(self) -> bool:
        return self.preset is not None or bool(self.changes)

    def resolve(self, default: str = "antic") -> Rules:
        return replace(self.preset or as_rules(default), **self.changes)


def rule_options(callback: Callback) -> Callback:
    """Adds `--rules` and a flag for each field. The callback gets `rule_choice: RuleChoice`."""

    @wraps(callback)
    def with_choice(*, rules: str | None, **options: Any) -> Any:
        typed = {field: options.pop(field) for field in FIELD_VALUES}
        changes = {
            field: _spellings(field)[value] if isinstance(value, str) else value
            for field, value in typed.items()
            if value is not None
        }
        preset = None if rules is None else as_rules(rules)
        return callback(rule_choice=RuleChoice(preset, changes), **options)

    preset_help = f"{', '.join(PRESETS)}. The flags below change one rule each."
    return stacked(
        click.option("--rules", metavar="NAME", help=preset_help),
        *map(_field_option, FIELD_VALUES),
    )(with_choice)


def limit_options(
    *, seconds: float = DEFAULT_SECONDS, megabytes: int | None = DEFAULT_MEGABYTES
) -> Decorator:
    """Adds the limits, with these defaults. The callback gets `time_limit` and `memory_limit`.

    The callback must pass them to `check_limits` before it does any work.
    """
    return stacked(
        click.option(
            "--time-limit",
            type=float,
            default=seconds,
            metavar="SECONDS",
            help=f"Give up on a deal after this long.  [default: {seconds:g}]",
        ),
        click.option(
            "--memory-limit",
            type=int,
            default=megabytes,
            metavar="MB",
            help=f"Memory for one search.  [default: {megabytes or 'to fit this machine'}]",
        ),
    )


class SeedRange(click.ParamType):  # type: ignore[type-arg]  # not generic in click 8.2
    """`A-B`, with both ends included, or one seed. The callback gets a `range`."""

    name = "A-B"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> range:
        if isinstance(value, range):
            return value
        if match := re.fullmatch(r"([0-9]{1,10})(?:-([0-9]{1,10}))?", value.strip()):
            first, last = int(match[1]), int(match[2] or match[1])
            if first <= last <= MAX_SEED:
                return range(first, last + 1)
        message = f"{quoted(value)} is not a range A-B with 0 <= A <= B <= {MAX_SEED}"
        raise click.BadParameter(message, ctx, param)


def stacked(*decorators: Decorator) -> Decorator:
    """One decorator that acts as these would, written from top to bottom."""

    def decorate(callback: Callback) -> Callback:
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


def flag_name(field: str) -> str:
    return field.replace("_", "-")


def spelling(value: object) -> str:
    """A rule's value as it is typed and shown."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "unlimited" if value is None else str(value)


def _spellings(field: str) -> dict[str, object]:
    return {spelling(value): value for value in FIELD_VALUES[field]}


def _field_option(field: str) -> Decorator:
    flag, text = flag_name(field), RULE_HELP[field]
    if isinstance(FIELD_VALUES[field][0], bool):
        return click.option(f"--{flag}/--no-{flag}", default=None, help=text)
    return click.option(f"--{flag}", type=click.Choice(list(_spellings(field))), help=text)
