"""Surveys and their exports under every preset, and under rules that have no name."""

import csv
import json

import pytest

from cardproof import canfield, survey
from cardproof.canfield.rules import rules_from_fields
from cardproof.canfield.scopes import readable_by_first_release
from support.surveying import format_of, run_command

NAMED = [name for name, rules in canfield.PRESETS.items() if not readable_by_first_release(rules)]


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMED)
def test_a_newer_preset_is_surveyed_certified_and_exported(db, tmp_path, name):
    summary = survey.run(db, range(4, 8), rules=name, certify=True, time_limit=0.3, jobs=1)
    assert (summary.rules.name, summary.deals) == (name, 4)
    assert summary.certified == summary.unwinnable and summary.unknown < 4
    survey.write_csv(db, tmp_path / "out.csv")
    lines = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert {line["rules"] for line in lines} == {name}
    survey.write_plot(db, tmp_path / "out.svg")
    assert f"{name} rules" in (tmp_path / "out.svg").read_text()


def test_newer_rules_get_a_format_that_the_first_release_does_not_call_damaged(db):
    flags = ["--passes", "2", "--piles", "3", "--fixed-base", "K", "--build", "suit"]
    words = ["survey", "--seeds", "1-2", "--db", db, "--jobs", "1", "--time-limit", "0.1", *flags]
    report = json.loads(run_command([*words, "--json"]).stdout)
    rules = canfield.Rules(passes=2, piles=3, fixed_base=13, build="suit")
    assert rules_from_fields(report["rule_fields"]) == survey.summarize(db).rules == rules
    assert format_of(db) == 2
