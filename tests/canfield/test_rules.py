from dataclasses import FrozenInstanceError, astuple

import pytest

from cardproof import CardproofError
from cardproof.canfield import PRESETS, Rules, deal
from cardproof.canfield.rules import rule_fields, rules_from_fields
from cardproof.errors import InvalidInputError, NeedsUpgradeError
from support.rule_sets import UNKNOWN_DRAW


def test_the_presets():
    assert {name: astuple(rules)[:6] for name, rules in PRESETS.items()} == {
        "antic": (3, None, "top-or-pile", False, True, True),
        "antic-draw1": (1, 1, "top-or-pile", False, True, True),
        "pysol": (3, None, "top-or-pile", True, True, True),
        "solvitaire": (3, None, "any", True, True, False),
        "solvitaire-strict": (3, None, "pile", True, False, False),
        "classic": (3, None, "pile", True, False, True),
        "casino": (1, 1, "top-or-pile", True, True, True),
        "superior": (3, None, "top-or-pile", False, True, True),
        "rainfall": (1, 3, "top-or-pile", True, True, True),
        "rainbow": (1, 1, "top-or-pile", True, True, True),
        "storehouse": (1, 3, "top-or-pile", True, True, True),
        "chameleon": (1, 1, "top-or-pile", True, True, True),
        "any-run": (3, None, "any", True, True, True),
        "aisleriot": (3, None, "any", True, True, True),
        "kansas": (1, 1, "any", True, False, True),
        "straight-up": (1, 3, "any", True, False, True),
    }
    usual = ("alternate", 4, 13, None, False, False)
    assert {name: astuple(r)[6:] for name, r in PRESETS.items() if astuple(r)[6:] != usual} == {
        "superior": ("alternate", 4, 13, None, True, False),
        "rainbow": ("any", 4, 13, None, False, False),
        "storehouse": ("suit", 4, 13, 2, False, False),
        "chameleon": ("any", 3, 12, None, False, False),
        "aisleriot": ("alternate", 4, 13, None, False, True),
        "kansas": ("any", 3, 12, None, False, False),
        "straight-up": ("suit", 4, 13, 2, False, False),
    }


def test_rules_are_named_by_their_fields():
    assert [Rules().name, Rules(autofill=True).name, Rules(draw=1).name] == [
        "antic",
        "pysol",
        "custom",
    ]


@pytest.mark.parametrize(
    ("field", "value"),
    [
        ("draw", UNKNOWN_DRAW),
        ("draw", True),
        ("draw", 3.0),
        ("draw", "3"),
        ("passes", 10),
        ("passes", 0),
        ("groups", "run"),
        ("autofill", 1),
        ("tableau_to_space", None),
        ("build_on_base", "no"),
        ("build", "colour"),
        ("piles", 5),
        ("reserve_size", 3),
        ("reserve_size", 16),
        ("fixed_base", 0),
        ("fixed_base", 14),
        ("fixed_base", True),
        ("open_reserve", 1),
    ],
)
def test_an_unsupported_value_is_refused(field, value):
    with pytest.raises(CardproofError, match=f"^{field}=.* is not supported; use .* (or|to) "):
        Rules(**{field: value})


def test_an_unknown_preset_is_refused_with_the_known_ones():
    with pytest.raises(CardproofError, match="unknown rules 'klondike'; the presets are antic, "):
        deal(seed=1, rules="klondike")


def test_rules_cannot_change():
    with pytest.raises(FrozenInstanceError):
        PRESETS["antic"].draw = 1
    with pytest.raises(TypeError):
        PRESETS["antic"] = Rules(draw=1)


def test_fields_read_back():
    assert all(rules_from_fields(rule_fields(rules)) == rules for rules in PRESETS.values())


def test_a_missing_key_takes_its_default():
    assert rules_from_fields({"draw": 1}) == Rules(draw=1)


@pytest.mark.parametrize(
    ("fields", "named"),
    [
        ({"jokers": 2}, "'jokers'"),
        ({"two\nlines": 2}, "'two.nlines'"),
        ({"draw": UNKNOWN_DRAW}, f"draw={UNKNOWN_DRAW}"),
        ({"draw": True}, "draw=True"),
        ({"groups": ["any"]}, r"groups=\['any'\]"),
    ],
)
def test_an_unknown_key_or_value_asks_for_an_upgrade(fields, named):
    with pytest.raises(NeedsUpgradeError, match=f"^the rule {named} .*; upgrade cardproof$"):
        rules_from_fields(rule_fields(Rules()) | fields)


@pytest.mark.parametrize("fields", [None, "antic", [], 3])
def test_what_is_not_a_mapping_is_only_invalid(fields):
    with pytest.raises(InvalidInputError) as refusal:
        rules_from_fields(fields)
    assert not isinstance(refusal.value, NeedsUpgradeError)
