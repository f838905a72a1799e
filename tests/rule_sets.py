"""Sets of rules for tests. The whole family has 483,840 rule sets, so it can only be sampled."""

from itertools import product

from hypothesis import strategies as st

from cardproof import testing
from cardproof.canfield import PRESETS, Rules
from cardproof.canfield.rules import FIELD_VALUES, is_original, rule_fields

_ORIGINAL_VALUES = {name: FIELD_VALUES[name] for name in rule_fields(Rules())} | {
    "passes": (1, None)
}

ORIGINAL_RULES = [
    Rules(**dict(zip(_ORIGINAL_VALUES, values, strict=True)))
    for values in product(*_ORIGINAL_VALUES.values())
]
"""The 96 rule sets of release 0.1.0."""
ORIGINAL_PRESETS = {name: rules for name, rules in PRESETS.items() if is_original(rules)}
PRESETS_WITH_VERDICTS = ("antic", "antic-draw1", "pysol", "solvitaire", "solvitaire-strict")
"""The presets that `data/verdicts.csv` covers."""

original_rules = st.sampled_from(ORIGINAL_RULES)
family_rules = original_rules | testing.rules(family=True)
"""Any rules, and the original ones about half the time."""


def any_rules(rng):
    """Any rules of the family. A dealt base, and one, two or unlimited passes, are common."""
    values = {name: rng.choice(choices) for name, choices in FIELD_VALUES.items()}
    values["passes"] = rng.choice([1, None, 2, values["passes"]])
    values["fixed_base"] = rng.choice([None, values["fixed_base"]])
    return Rules(**values)
