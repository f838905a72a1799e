"""A trial of the next release: the rules' own source, with one more field declared."""

import inspect
import io
import json
import pickle
import sys
from base64 import b64decode
from types import ModuleType

import pytest

from cardproof.canfield import rules as today
from cardproof.errors import NeedsUpgradeError
from support.record_surface import RECORDS

LAST_OF_FIELDS = "\n    def __post_init__"
JOKERS = '    jokers: int = rule("Jokers in the pack.", {0: "no jokers", 2: "two"}, default=0)\n'


@pytest.fixture
def later(monkeypatch):
    module = ModuleType("later_rules")
    monkeypatch.setitem(sys.modules, module.__name__, module)
    exec(inspect.getsource(today).replace(LAST_OF_FIELDS, JOKERS + LAST_OF_FIELDS), vars(module))
    return module


def unpickled(content, module):
    class Unpickler(pickle.Unpickler):
        def find_class(self, _, name):
            return getattr(module, name)

    return Unpickler(io.BytesIO(content)).load()


def test_one_declaration_gives_the_values_and_the_flag(later):
    assert later.FIELD_VALUES["jokers"] == (0, 2)
    assert later.FIELDS["jokers"].arguments(2) == ["--jokers", "2"]
    assert later.Rules(jokers=2).name == "custom"


def test_todays_rules_are_written_and_read_as_before(later):
    for name, rules in today.PRESETS.items():
        written = json.dumps(today.rule_fields(rules))
        assert json.dumps(later.rule_fields(later.PRESETS[name])) == written
        assert later.rules_from_fields(json.loads(written)) == later.PRESETS[name]


def test_the_new_field_is_written_when_set_and_today_asks_for_an_upgrade(later):
    rules = later.Rules(jokers=2)
    assert later.rules_from_fields(later.rule_fields(rules)) == rules
    with pytest.raises(NeedsUpgradeError, match="'jokers'"):
        today.rules_from_fields(later.rule_fields(rules))
    assert unpickled(pickle.dumps(rules), later) == rules
    with pytest.raises(NeedsUpgradeError, match="upgrade cardproof"):
        unpickled(pickle.dumps(rules), today)


def test_rules_pickled_by_the_first_release_gain_the_default(later):
    values = json.loads((RECORDS / "0.1.0" / "values.json").read_text())
    stored = [value for value in values if value["source"].startswith("Rules(")]
    assert len(stored) == 3
    for value in stored:
        rules = unpickled(b64decode(value["pickle"]), later)
        assert rules == eval(value["repr"], vars(later)) and rules.jokers == 0
