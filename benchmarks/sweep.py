"""The rule sets of `make bench ARGS=--sweep`, and which of them the solver does worst on."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from math import prod
from random import Random
from typing import Final

from benchmarks.measuring import Measurements
from benchmarks.runs import total_seconds, undecided_seeds
from cardproof.canfield import Rules
from cardproof.canfield.rules import FIELD_VALUES, FIELDS, rules_from_fields
from cardproof.canfield.scopes import FIRST_RELEASE, rule_sets_in

SWEEP_SEEDS: Final = range(1, 17)
SWEEP_SECONDS: Final = 0.5
FAMILY_SIZE: Final = prod(map(len, FIELD_VALUES.values()))
_WORST_NAMED: Final = 10


def original_rules() -> list[Rules]:
    """The 96 rule sets of release 0.1.0."""
    return list(rule_sets_in(FIRST_RELEASE))


def sampled_rules(count: int, seed: int) -> list[Rules]:
    """Different rule sets, each of the whole family as likely as any other."""
    return list(map(_numbered, Random(seed).sample(range(FAMILY_SIZE), count)))


def _numbered(number: int) -> Rules:
    fields = {}
    for name, values in FIELD_VALUES.items():
        number, index = divmod(number, len(values))
        fields[name] = values[index]
    return rules_from_fields(fields)


def as_flags(rules: Rules) -> str:
    """Flags that choose these rules in any command, whatever its default."""
    if rules.name != "custom":
        return f"--rules {rules.name}"
    changes = (
        word
        for name, field in FIELDS.items()
        if getattr(rules, name) != field.default
        for word in field.arguments(getattr(rules, name))
    )
    return " ".join(("--rules", Rules().name, *changes))


def worst(sweep: Sequence[Measurements]) -> Iterator[str]:
    """The lines of a table, by undecided deals and then by time."""

    def badness(measured: Measurements) -> tuple[int, float]:
        return len(undecided_seeds(measured.ours)), total_seconds(measured.ours)

    yield f"{'unknown':>7}{'time':>10}{'slowest seed':>14}  rules"
    for measured in nlargest(_WORST_NAMED, sweep, key=badness):
        unknown, seconds = badness(measured)
        slowest = max(measured.ours, key=lambda run: run.seconds).seed
        yield f"{unknown:7}{seconds:8.2f} s{slowest:14}  {as_flags(measured.rules)}"
