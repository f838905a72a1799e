"""Sets of rules for tests. The whole family has millions, so it can only be sampled."""

from dataclasses import dataclass, replace

from hypothesis import strategies as st

from cardproof import testing
from cardproof.canfield import PRESETS, Rules
from cardproof.canfield.rules import FIELD_VALUES, without_take_back
from cardproof.canfield.scopes import FIRST_RELEASE, readable_by_first_release, rule_sets_in
from cardproof.certificate.reductions import Games, games_for

ORIGINAL_RULES = list(rule_sets_in(FIRST_RELEASE))
"""The 96 rule sets of release 0.1.0."""
ORIGINAL_PRESETS = {name: it for name, it in PRESETS.items() if readable_by_first_release(it)}
SUITS_PRESETS = [name for name, rules in PRESETS.items() if games_for(rules) is Games.SUITS]
PRESETS_WITH_VERDICTS = ("antic", "antic-draw1", "pysol", "solvitaire", "solvitaire-strict")
"""The presets that `data/verdicts.csv` covers."""

UNKNOWN_DRAW = 99
"""No release will support it."""
UNKNOWN_SETTINGS = [("passes", 99), ("draw", UNKNOWN_DRAW), ("jokers", 2)]

original_rules = st.sampled_from(ORIGINAL_RULES)
family_rules = original_rules | testing.rules(family=True)
"""Any rules, and the original ones about half the time."""


@dataclass(frozen=True, slots=True, kw_only=True)
class LaterRules(Rules):
    """The rules of a release that has one more field, and allows any value."""

    jokers: int = 0

    def __post_init__(self):
        pass


def any_rules(rng):
    """Any rules of the family. A dealt base, and one, two or unlimited passes, are common."""
    values = {name: rng.choice(choices) for name, choices in FIELD_VALUES.items()}
    values["passes"] = rng.choice([1, None, 2, values["passes"]])
    values["fixed_base"] = rng.choice([None, values["fixed_base"]])
    return Rules(**values)


def players_rules(rng):
    """Any under which the players, who take no card back, have every move."""
    return without_take_back(any_rules(rng))


def suits_rules(rng, **fields):
    """Any with these fields that the pairs games do not play."""
    while games_for(rules := replace(any_rules(rng), **fields)) is Games.PAIRS:
        pass
    return rules
