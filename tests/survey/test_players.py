"""Surveys of a player's games."""

import csv
import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from statistics import fmean, stdev

import pytest

from cardproof import CardproofError, canfield, survey
from cardproof.player.games import play_game
from cardproof.survey.jobs.playing import player_job
from cardproof.survey.statistics import wilson
from support.surveying import DATA, arguments, assert_refused, run_command

FIXTURE = DATA / "survey-v2-player.db"


def games(seeds, player, **options):
    return [play_game(canfield.deal(seed=n, rules="solvitaire"), player, **options) for n in seeds]


def run(db, seeds, **options):
    return survey.run(db, seeds, rules="solvitaire", jobs=1, **options)


def test_the_figures_are_those_of_the_games(db):
    played = games(range(1, 41), "greedy")
    nets, won = [game.net for game in played], sum(game.is_won for game in played)
    assert 0 < won < 40
    finished = run_command(arguments(db, "1-40", "--player", "greedy", "--jobs", 1, "--json"))
    report = json.loads(finished.stdout)
    assert (report["player"], report["deals"], report["won"]) == ("greedy", 40, won)
    assert report["interval"] == list(wilson(won, 40))
    assert report["mean_net"] == pytest.approx(fmean(nets))
    assert report["mean_net_error"] == pytest.approx(stdev(nets) / 40**0.5)
    assert report["seconds_per_game"] > 0

    again = run_command(arguments(db, "1-40", "--player", "greedy", "--csv", "-"))
    lines = list(csv.DictReader(again.stdout.splitlines()))
    assert [(int(line["won"]), int(line["net"]), int(line["moves"])) for line in lines] == [
        (game.is_won, game.net, len(game.moves)) for game in played
    ]
    assert f"Won          {won}  " in again.stderr


@pytest.mark.slow
def test_the_fair_player_thinks_with_the_effort_given(db):
    seeds = range(1, 9)
    summary = run(db, seeds, player="fair", effort=2)
    assert (summary.player, summary.effort) == ("fair", 2)
    lengths = [[len(game.moves) for game in games(seeds, "fair", effort=n)] for n in (1, 2)]
    assert lengths[0] != lengths[1] == [row.states for row in survey.rows(db)]


def test_a_player_goes_on_and_repeats_no_lost_game(db):
    run(db, range(5), player="greedy")
    reports = []
    summary = run(db, range(8), player="greedy", progress=reports.append)
    assert (reports[-1].total, summary.deals) == (3, 8)


@pytest.mark.slow
def test_the_plot_names_the_player(db, tmp_path):
    shutil.copyfile(FIXTURE, db)
    survey.write_plot(db, tmp_path / "out.svg")
    drawn = (tmp_path / "out.svg").read_text()
    assert "won by the fair player at effort 1" in drawn
    assert f"lost ({survey.summarize(db).unknown})" in drawn


@pytest.mark.parametrize(
    ("fixture", "options", "cause"),
    [
        ("survey-v1.db", {"player": "greedy"}, "holds the solver's verdicts"),
        ("survey-v2.db", {"player": "fair"}, "holds the solver's verdicts"),
        (FIXTURE, {}, "the fair player at effort 1"),
        (FIXTURE, {"player": "greedy"}, "the fair player at effort 1"),
        (FIXTURE, {"player": "fair", "effort": 2}, "the fair player at effort 1"),
    ],
)
def test_one_file_never_mixes_two_jobs(db, fixture, options, cause):
    shutil.copyfile(DATA / fixture, db)
    with pytest.raises(CardproofError, match=cause):
        survey.run(db, range(99), rules=survey.summarize(db).rules, jobs=1, **options)
    assert db.read_bytes() == (DATA / fixture).read_bytes()


def test_another_versions_games_are_reported_but_not_added_to(db):
    shutil.copyfile(FIXTURE, db)
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute("UPDATE efforts SET version = '0.0.1+0123abcd'")
    content = db.read_bytes()
    summary = run(db, range(1, 9), player="fair")
    assert (summary.deals, summary.won, summary.versions) == (8, 4, ("0.0.1+0123abcd",))
    with pytest.raises(CardproofError, match=r"by version 0\.0\.1\+0123abcd of the player"):
        run(db, range(1, 10), player="fair")
    assert db.read_bytes() == content


def test_a_worker_with_other_weights_plays_no_game():
    job = player_job(canfield.Rules(), "fair", None)
    job = replace(job, effort=job.effort._replace(version=job.effort.version + "0"))
    with pytest.raises(CardproofError, match="install the same cardproof"):
        job.attempt(1, print)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--player fair --best --certify", "--best or --certify"),
        ("--player fair --time-limit 60", "--time-limit"),
        ("--player greedy --memory-limit 64", "--memory-limit"),
        ("--player greedy --effort 1", "--effort needs --player fair"),
        ("--effort 2", "--effort needs --player fair"),
        ("--player fair --effort 0", "from 1 to 10"),
    ],
)
def test_flags_that_make_no_sense_are_refused(db, flags, cause):
    assert_refused(run_command(arguments(db, "1", *flags.split())), cause)
    assert not db.exists()


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"player": "hasty"}, "the players are fair and greedy"),
        ({"player": "fair", "time_limit": 5}, "time_limit"),
        ({"player": "greedy", "certify": True}, "certify"),
        ({"effort": 2}, "only the fair player"),
    ],
)
def test_arguments_that_make_no_sense_are_refused(db, options, cause):
    with pytest.raises(CardproofError, match=cause):
        run(db, range(1), **options)
    assert not db.exists()
