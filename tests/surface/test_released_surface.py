"""A program written against any release keeps working. Planted changes show each check failing."""

import json
import pickle
from base64 import b64decode

import click
import pytest

import cardproof
from cardproof import burt, canfield
from cardproof.cli.commands import deal as deal_command
from cardproof.cli.commands import solve as solve_command
from support.record_surface import RECORDS
from support.surface_facts import KINDS, broken_promises, flag_facts, json_facts, python_facts
from support.surface_values import evaluate

RELEASES = sorted(folder.name for folder in RECORDS.iterdir())
VALUES = [
    pytest.param(value, id=f"{release} {value['source'][:50]}")
    for release in RELEASES
    for value in json.loads((RECORDS / release / "values.json").read_text())
]


def recorded(kind, release="0.1.0"):
    return (RECORDS / release / f"{kind}.txt").read_text().splitlines()


@pytest.mark.parametrize("kind", KINDS)
def test_every_released_fact_still_holds(kind):
    current = list(KINDS[kind]())
    for release in RELEASES:
        assert broken_promises(recorded(kind, release), current) == []


@pytest.mark.parametrize("stored", VALUES)
def test_a_pickle_opens_and_a_repr_pastes(stored):
    meant, opened = evaluate(stored["source"]), pickle.loads(b64decode(stored["pickle"]))
    assert (opened, hash(opened), repr(opened)) == (meant, hash(meant), repr(meant))
    if stored["repr"] is not None:
        assert evaluate(stored["repr"]) == meant
    if isinstance(meant, canfield.State):
        assert opened.legal_moves() == meant.legal_moves() != ()


@pytest.mark.parametrize(
    ("changed", "broken"),
    [
        (lambda content, *, rules="antic", strict=False: 0, []),
        (lambda content="", rules="antic": 0, []),
        (lambda text, *, rules="antic": 0, ["content by keyword", "content in", "requires text"]),
        (lambda content, /, *, rules="antic": 0, ["takes content by keyword"]),
        (lambda *, content, rules="antic": 0, ["takes content in place 0"]),
        (lambda content, *, rules="pysol": 0, ["rules defaults to 'antic'"]),
        (lambda content, *, strict, rules="antic": 0, ["requires strict"]),
    ],
)
def test_only_a_compatible_change_of_parameters_passes(monkeypatch, changed, broken):
    monkeypatch.setattr(canfield, "loads", changed)
    found = broken_promises(recorded("python"), list(python_facts()))
    assert len(found) == len(broken)
    assert all(words in line for words, line in zip(broken, found, strict=True))


def test_a_lost_name_attribute_or_member_is_found(monkeypatch):
    monkeypatch.setattr(burt, "__all__", [name for name in burt.__all__ if name != "advise"])
    monkeypatch.delattr(canfield.State, "is_stuck")
    monkeypatch.setattr(cardproof.Verdict.UNKNOWN, "_value_", "open")
    assert set(broken_promises(recorded("python"), list(python_facts()))) >= {
        "no longer cardproof.burt.advise: exists",
        "no longer cardproof.canfield.State.is_stuck: is an attribute",
        "no longer cardproof.Verdict.UNKNOWN: equals 'unknown'",
    }


def test_a_lost_or_newly_required_flag_is_found(monkeypatch):
    flags = [flag for flag in deal_command.command.params if flag.name != "pysol"]
    flags.append(click.Option(["--game"], required=True))
    monkeypatch.setattr(deal_command.command, "params", flags)
    assert broken_promises(recorded("flags"), list(flag_facts())) == [
        "no longer cardproof deal --pysol: takes a value",
        "now cardproof deal: requires --game",
    ]


def test_a_lost_or_retyped_json_key_is_found_and_a_new_one_passes(monkeypatch):
    def changed(solution, report=solve_command.json_report):
        fields = report(solution) | {"net": "$450", "short": True}
        del fields["rule_fields"]["draw"]
        return fields

    line = "canfield-solve --seed 1 --certificate win.cert"
    monkeypatch.setattr(solve_command, "json_report", changed)
    released = [fact for fact in recorded("json") if fact.startswith(line)]
    assert broken_promises(released, list(json_facts([line]))) == [
        f"no longer {line} --json $.net: is a number",
        f"no longer {line} --json $.rule_fields.draw: is a number",
    ]


@pytest.mark.parametrize(
    ("target", "planted"),
    [
        ("cardproof.canfield.Rules.__setstate__", lambda rules, values: rules.__init__()),
        ("cardproof.canfield.State.__init__", lambda state, *, piles: None),
    ],
    ids=["a pickle loses its rules", "a repr names other keywords"],
)
def test_a_stored_value_that_no_longer_opens_is_found(monkeypatch, target, planted):
    stored = next(value for (value,), *_ in VALUES if "rules=Rules(" in value["source"])
    monkeypatch.setattr(target, planted)
    with pytest.raises((AssertionError, TypeError)):
        test_a_pickle_opens_and_a_repr_pastes(stored)
