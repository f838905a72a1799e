"""A limit in positions ends a search at the same place, whatever the clock or the cores."""

import json
from dataclasses import replace
from itertools import count

import pytest
from click.testing import CliRunner

from cardproof import CardproofError, canfield, review, solve, survey
from cardproof.cli.commands import batch
from cardproof.cli.commands import solve as solve_command
from cardproof.solver import limits
from cardproof.solver.api import solve_without

HARD = canfield.deal(seed=2029)


@pytest.mark.parametrize("state", [HARD, canfield.deal(seed=1, rules="chameleon")])
def test_neither_a_slow_machine_nor_its_cores_change_the_result(monkeypatch, state):
    result = solve(state, state_limit=250_000)
    assert (result.verdict, result.method) == ("unknown", "state limit")
    assert 250_000 <= result.states < 280_000
    monkeypatch.setattr(limits.time, "perf_counter", count(step=100).__next__)
    slow = solve_without(state, (), state_limit=250_000, jobs=2)
    assert replace(slow, seconds=result.seconds) == result
    assert solve(state, state_limit=250_000, time_limit=60).method == "time limit"


def test_a_limit_that_is_not_reached_changes_nothing():
    state = canfield.deal(seed=5, rules="solvitaire")
    free, limited = solve(state), solve(state, state_limit=10**30)
    assert replace(limited, seconds=free.seconds) == free


@pytest.mark.parametrize("limit", [0, -1, 1.5, True, "9"])
def test_a_bad_limit_is_refused(limit, tmp_path):
    with pytest.raises(CardproofError, match="state limit must be a whole number"):
        solve(HARD, state_limit=limit)
    with pytest.raises(CardproofError, match="state limit must be a whole number"):
        survey.run(tmp_path / "survey.db", range(3), state_limit=limit)


def test_a_review_gives_it_to_each_search():
    assert review(HARD, ["deal", "deal"], state_limit=1000).finding == "unknown"


def test_the_commands_take_it():
    states = solve(HARD, state_limit=3000, short=True).states
    solved = CliRunner().invoke(solve_command.command, "--seed 2029 --state-limit 3000 --json")
    requests = '{"seed": 2029}\n{"seed": 2029, "state_limit": 30000}\n'
    lines = CliRunner().invoke(batch.command, "--state-limit 3000", input=requests).stdout
    by_flag, by_key = (json.loads(line)["states"] for line in lines.splitlines())
    assert json.loads(solved.stdout)["states"] == by_flag == states < by_key


def test_a_survey_records_it_and_tries_again_only_with_more(tmp_path):
    def attempted(**options):
        reports = []
        survey.run(tmp_path / "s.db", range(2029, 2030), progress=reports.append, **options)
        return reports[-1].total if reports else 0

    assert [attempted(state_limit=it) for it in (50_000, 50_000, 40_000, 60_000)] == [1, 0, 0, 1]
    [row] = survey.rows(tmp_path / "s.db")
    _, time_limit, _ = row.effort
    assert (time_limit, row.effort.state_limit) == (float("inf"), 60_000)
    assert row.states == solve(HARD, state_limit=60_000).states
