"""Options that several commands share: the rules, the limits and a range of seeds."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Final, get_args

import click
from click.core import ParameterSource

from cardproof.canfield.deals import MAX_SEED
from cardproof.canfield.rule_field import RuleField
from cardproof.canfield.rules import FIELDS, PRESETS, Rules, as_rules
from cardproof.canfield.view import Sees
from cardproof.errors import quoted
from cardproof.solver.limits import DEFAULT_MEGABYTES, DEFAULT_SECONDS

Callback = Callable[..., Any]
Decorator = Callable[[Callback], Callback]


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
        typed = {name: options.pop(name) for name in FIELDS}
        changes = {
            name: FIELDS[name].spellings[value] if isinstance(value, str) else value
            for name, value in typed.items()
            if value is not None
        }
        preset = None if rules is None else as_rules(rules)
        return callback(rule_choice=RuleChoice(preset, changes), **options)

    preset_help = f"{', '.join(PRESETS)}. The flags below change one rule each."
    return stacked(
        click.option("--rules", metavar="NAME", help=preset_help),
        *map(_field_option, FIELDS.values()),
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


def state_limit_option(callback: Callback) -> Callback:
    """Adds `--state-limit`. It goes with `limit_options`, whose default time limit it lifts."""

    @wraps(callback)
    def with_default_time(*, time_limit: float, **options: Any) -> Any:
        seconds = time_limit if flags_given("time_limit") else DEFAULT_SECONDS
        return callback(time_limit=seconds, **options)

    return click.option(
        "--state-limit",
        type=int,
        metavar="N",
        help="Give up after about this many positions, alike on every machine. "
        "There is then no time limit, unless one is given.",
    )(with_default_time)


sees_option: Final = click.option(
    "--sees",
    type=click.Choice(get_args(Sees)),
    default="all",
    help="Which cards of a deal of two or three you see: all (the default), or only the top one.",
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


def flags_given(*names: str) -> str:
    """Those of the options that were typed, even with their default values: `--a or --b`."""
    source_of = click.get_current_context().get_parameter_source
    given = (name for name in names if source_of(name) is not ParameterSource.DEFAULT)
    return " or ".join(f"--{name.replace('_', '-')}" for name in given)


def stacked(*decorators: Decorator) -> Decorator:
    """One decorator that acts as these would, written from top to bottom."""

    def decorate(callback: Callback) -> Callback:
        for decorator in reversed(decorators):
            callback = decorator(callback)
        return callback

    return decorate


def _field_option(field: RuleField) -> Decorator:
    if field.is_switch:
        on, off = field.arguments(True) + field.arguments(False)
        return click.option(f"{on}/{off}", default=None, help=field.help)
    return click.option(f"--{field.flag}", type=_RuleValue(field), help=field.help)


class _RuleValue(click.Choice[str]):
    """One of a field's spellings. Help and errors give a long row of numbers by its ends."""

    def __init__(self, field: RuleField) -> None:
        super().__init__(list(field.spellings), case_sensitive=False)
        self._shown = field.choices(field.spelling)

    def get_metavar(self, param: click.Parameter, ctx: click.Context) -> str:
        return f"[{'|'.join(self._shown).replace(' to ', '-')}]"

    def get_invalid_choice_message(self, value: Any, ctx: click.Context | None) -> str:
        return f"{quoted(value)} is not {' or '.join(self._shown)}"
