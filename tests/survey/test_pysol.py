"""Surveys of PySolFC's game numbers, which no file mixes with seeds."""

import csv
import json
import shutil

import pytest

from cardproof import CardproofError, canfield, solve, survey
from cardproof.player.games import play_game
from support.surveying import DATA, assert_refused, format_of, run_command

FIXTURE = DATA / "survey-v3-pysol.db"


def verdicts(numbers, source="pysol"):
    return [solve(canfield.deal(**{source: n}, rules="pysol")).verdict for n in numbers]


@pytest.mark.slow
def test_the_report_and_the_exports_are_of_pysol_games(db, tmp_path):
    numbers = range(31_996, 32_004)  # PySolFC changes its generator in between
    assert verdicts(numbers) != verdicts(numbers, "seed")
    words = ["survey", "--pysol", "31996-32003", "--db", db, "--jobs", "1"]
    finished = run_command([*words, "--json", "--csv", "-", "--plot", tmp_path / "out.svg"])
    report = json.loads(finished.stderr[finished.stderr.index("{") :])
    assert (report["rules"], report["pysol"], "seeds" in report) == ("pysol", [31996, 32003], False)
    lines = list(csv.DictReader(finished.stdout.splitlines()))
    assert [int(line["pysol"]) for line in lines] == list(numbers)
    assert [line["verdict"] for line in lines] == verdicts(numbers)
    assert "8 PySolFC games" in (tmp_path / "out.svg").read_text()
    assert "8 (PySolFC games 31996-32003)" in run_command(words).stdout


@pytest.mark.parametrize("rules", [{}, {"rules": "antic"}])
def test_a_player_plays_pysol_games_under_the_rules_given(db, rules):
    summary = survey.run(db, range(1, 9), pysol=True, player="greedy", jobs=1, **rules)
    assert (summary.pysol, summary.rules.name) == (True, rules.get("rules", "pysol"))
    games = [play_game(canfield.deal(pysol=n, **rules), "greedy") for n in range(1, 9)]
    assert [row.states for row in survey.rows(db)] == [len(game.moves) for game in games]


def test_format_3_is_read_and_continued(db):
    shutil.copyfile(FIXTURE, db)
    before = list(survey.rows(db))
    assert [row.verdict for row in before] == verdicts(range(1, 9))
    summary = survey.run(db, range(1, 11), pysol=True, certify=True, jobs=1)
    assert (summary.deals, format_of(db), list(survey.rows(db))[:8]) == (10, 3, before)
    assert summary.certified == summary.unwinnable > 0


@pytest.mark.parametrize(
    ("fixture", "words", "cause"),
    [
        (FIXTURE, ["--seeds", "1-9", "--rules", "pysol"], "holds PySolFC games, not seeds"),
        (DATA / "survey-v1.db", ["--pysol", "1-9", "--rules", "solvitaire"], "holds seeds, not"),
        (FIXTURE, ["--seeds", "1-9", "--pysol", "1-9"], "not both"),
        (FIXTURE, ["--rules", "pysol"], "--seeds A-B or --pysol A-B"),
        (FIXTURE, ["--pysol", "0-9"], "PySolFC games from 1"),
    ],
)
def test_seeds_and_games_are_never_mixed(db, fixture, words, cause):
    shutil.copyfile(fixture, db)
    assert_refused(run_command(["survey", "--db", db, *words]), cause)
    assert db.read_bytes() == fixture.read_bytes()


def test_a_range_of_games_is_not_taken_for_the_switch(db):
    with pytest.raises(CardproofError, match="True or False"):
        survey.run(db, range(1, 3), pysol=range(5, 9))
