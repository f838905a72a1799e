"""The options that name a deal."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from cardproof import canfield
from cardproof.canfield.deals import MAX_SEED, pysol_name
from cardproof.cli.options import RuleChoice, rule_options, stacked
from cardproof.cli.terminal import plain_warnings
from cardproof.display.canfield.solution import Origin
from cardproof.files import input_name
from cardproof.words import file_name


@dataclass(frozen=True, slots=True)
class DealSource:
    """Exactly one of a seed, a PySolFC game and a file, with the rules to play it by."""

    rules: canfield.Rules
    seed: int | None = None
    pysol: str | None = None
    file: str | None = None

    def state(self) -> canfield.State:
        if self.file is not None:
            with plain_warnings():
                return canfield.load(self.file, rules=self.rules)
        return canfield.deal(seed=self.seed, pysol=self.pysol, rules=self.rules)

    def origin(self, *, auto_deal: bool | None = None) -> Origin:
        if self.pysol is not None:
            return Origin("pysol", pysol_name(self.pysol), auto_deal is not False)
        if self.seed is not None:
            return Origin("seed", self.seed, bool(auto_deal))
        return Origin("file", file_name(self.file or ""), bool(auto_deal))

    def __str__(self) -> str:
        if self.file is not None:
            return file_name(input_name(self.file))
        if self.pysol is not None:
            return f"PySolFC game {pysol_name(self.pysol)}"
        return f"seed {self.seed}"


def deal_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    """Adds the three sources and the rules. The callback gets `source: DealSource`."""
    return _with_sources(callback, is_required=True)


def optional_deal_options(callback: Callable[..., Any]) -> Callable[..., Any]:
    """The same, but if no deal is named, the callback's `source` is just the rules."""
    return _with_sources(callback, is_required=False)


def _with_sources(callback: Callable[..., Any], *, is_required: bool) -> Callable[..., Any]:
    @wraps(callback)
    def with_source(*, rule_choice: RuleChoice, **options: Any) -> Any:
        given = [(name, value) for name in ("seed", "pysol", "file") for value in options.pop(name)]
        if not given and not is_required:
            return callback(source=rule_choice.resolve(), **options)
        if not given:
            raise click.UsageError("name a deal with --seed N, --pysol N or --file PATH")
        if len(given) > 1:
            flags = " and ".join(f"--{name}" for name, _ in given)
            raise click.UsageError(f"give only one source for the deal, not {flags}")
        name, value = given[0]
        rules = rule_choice.resolve("pysol" if name == "pysol" else "antic")
        return callback(source=DealSource(rules, **{name: value}), **options)

    def option(flag: str, kind: type, metavar: str, text: str) -> Callable[..., Any]:
        # Left to itself, click would keep the last of two seeds and say nothing.
        return click.option(flag, type=kind, multiple=True, metavar=metavar, help=text)

    return stacked(
        option("--seed", int, "N", f"A numbered deal, 0 to {MAX_SEED}, as in Solvitaire."),
        option("--pysol", str, "N", "A PySolFC game, N, #N or msN. The rules default to pysol."),
        option("--file", str, "PATH", "A pack, board or position; - reads standard input."),
        rule_options,
    )(with_source)
