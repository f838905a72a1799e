"""Paired comparisons, and how often their interval holds the true difference."""

import csv
import json
import random
import re
import shutil
from collections import Counter
from dataclasses import replace
from itertools import product
from math import comb
from statistics import fmean, stdev

import pytest
from click.testing import CliRunner

from cardproof import CardproofError, survey
from cardproof.canfield import PRESETS, Rules
from cardproof.cli.commands import compare
from cardproof.survey.comparison import _comparison, _Ending
from cardproof.survey.jobs.playing import player_job
from cardproof.survey.jobs.solving import SolverJob
from cardproof.survey.records import Effort, Numbering, Outcome, crashed_row
from cardproof.survey.statistics import paired_interval
from cardproof.survey.storage.database import Subject, open_to_write
from cardproof.survey.storage.store import Store
from support.surveying import DATA, REFERENCE, assert_refused, run_command

JOB = SolverJob(Rules(), Effort("1", 1.0, 64), best=False)
ENDINGS = {"W": ("winnable", 52, True), "L": ("unwinnable", 4, True), "?": ("unknown", 4, False)}


def store_rows(db, job, rows):
    with open_to_write(db, job) as connection:
        Store(connection, Subject(job.rules, job.player)).save(rows, job)


@pytest.fixture
def surveys(tmp_path):
    """A file for each text, whose letters are the endings of seeds 0, 1 and so on."""

    def make(*texts):
        for number, text in enumerate(texts):
            (db := tmp_path / f"{number}.db").unlink(missing_ok=True)
            endings = ((seed, ENDINGS[letter]) for seed, letter in enumerate(text) if letter != " ")
            store_rows(db, JOB, [JOB.row_of(Outcome(seed, *rest, 0, 0)) for seed, rest in endings])
            yield db

    return lambda *texts: list(make(*texts))


def coverage(pairs, gain, loss):
    """Exactly, over every table that these chances can give."""
    covered = 0.0
    for gains in range(pairs + 1):
        for losses in range(pairs - gains + 1):
            low, high = paired_interval(gains, losses, pairs)
            if low <= gain - loss <= high:
                ways = comb(pairs, gains) * comb(pairs - gains, losses)
                rest = (1 - gain - loss) ** (pairs - gains - losses)
                covered += ways * gain**gains * loss**losses * rest
    return covered


@pytest.mark.parametrize("pairs", [20, 50, 200])
def test_the_interval_covers_about_95_times_in_100(pairs):
    """A chance of 0 is the usual case: stricter rules win nothing that looser ones lose."""
    chances = product((0.002, 0.01, 0.03, 0.08, 0.15, 0.3, 0.6), (0, 0.01, 0.1, 0.3))
    for gain, loss in chances:
        found = coverage(pairs, gain, loss)
        assert found > 0.93
        assert found < 0.98 or pairs * (gain + loss) < 10  # it is cautious where few pairs differ


def test_the_interval_still_covers_when_only_one_sides_wins_go_unknown():
    """Leaving out the open deals would be biased here, as the last line shows."""
    won, lost, still_open = _Ending(52, 52), _Ending(4, 4), _Ending(4, 52)
    kinds, weights = list(product((won, still_open, lost), (won, lost))), [40, 5, 5, 15, 5, 30]
    generator, truth, covered, covered_without = random.Random(1), 0.15, 0, 0
    for _ in range(2000):
        tally = Counter(generator.choices(kinds, weights, k=400))
        found = _comparison(tally, None, None, Numbering.SEEDS, (1, 400), 0)
        covered += found.interval[0] <= truth <= found.interval[1]
        low, high = paired_interval(found.only_first, found.only_second, 400 - found.unknown)
        covered_without += low <= truth <= high
    assert covered >= 0.95 * 2000
    assert covered_without < 0.05 * 2000


def test_the_bounds_are_those_of_the_extreme_ways_to_end_the_open_deals(surveys):
    first, second = "WWWWLLL???W", "WLL?WL?WL?W"
    found = survey.compare(*surveys(first, second))
    counts = found.both, found.only_first, found.only_second, found.neither, found.unknown
    assert (found.deals, counts) == (11, (2, 2, 1, 1, 5))
    assert (found.first.won, found.first.unknown, found.second.won) == (5, 3, 4)
    worst = survey.compare(*surveys(first.replace("?", "L"), second.replace("?", "W")))
    best = survey.compare(*surveys(first.replace("?", "W"), second.replace("?", "L")))
    assert worst.difference == (-2 / 11, -2 / 11) and best.difference == (4 / 11, 4 / 11)
    for figure in ("difference", "interval", "net_difference"):
        assert getattr(found, figure) == (getattr(worst, figure)[0], getattr(best, figure)[1])
    swapped = survey.compare(*surveys(second, first))
    assert swapped.interval == pytest.approx((-found.interval[1], -found.interval[0]))


def test_only_common_seeds_are_paired_and_the_rest_are_counted(surveys):
    files = surveys("WW W LW", "  LWLW  LL")
    found = survey.compare(*files)
    assert (found.deals, found.span, found.both, found.only_second) == (2, (3, 5), 1, 1)
    assert (found.first.left_out, found.second.left_out) == (3, 4)
    assert survey.compare(*files, range(4, 6)).second.left_out == 1
    assert "3 unpaired deals left out" in run_command(["compare", *files]).stdout


def test_the_solver_against_a_player(db):
    games = DATA / "survey-v2-player.db"
    played = {row.seed: row for row in survey.rows(games)}
    survey.run(db, range(1, 9), rules="solvitaire", best=True, jobs=1)
    solved = {row.seed: row for row in survey.rows(db) if row.seed in played}
    gains = [row.net - played[seed].net for seed, row in solved.items()]
    winnable = sum(REFERENCE[seed]["verdict"] == "winnable" for seed in solved)
    won = sum(played[seed].verdict == "winnable" for seed in solved)

    report = json.loads(run_command(["compare", db, games, "--json"]).stdout)
    counts = [report[key] for key in ("both", "only_first", "only_second", "unknown")]
    assert counts == [won, winnable - won, 0, 0]  # a player's lost game is not open
    assert report["interval"] == list(paired_interval(winnable - won, 0, len(solved)))
    assert report["net_difference"] == pytest.approx([fmean(gains)] * 2)
    assert report["net_difference_error"] == pytest.approx(stdev(gains) / len(gains) ** 0.5)
    assert (report["first"]["player"], report["second"]["rules"]) == (None, "solvitaire")
    low, high = report["interval"]
    text = run_command(["compare", db, games]).stdout
    assert f"{100 * low:+.3f} to {100 * high:+.3f} points" in text


def test_a_game_that_was_never_played_is_open(db):
    survey.run(db, range(1, 2), player="greedy", jobs=1)
    store_rows(db, player_job(Rules(), "greedy", None), [crashed_row(2)])
    assert survey.compare(db, db).unknown == 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "cause"),
    [
        (["survey-v1.db", "survey-v3-pysol.db"], "cannot be paired"),
        (["survey-v1.db", "survey-v2.db", "--seeds", "15-20"], "no seed in common in this range"),
        (["survey-v1.db", "survey-v2.db", "--pysol", "1-5"], "use --seeds"),
        (["survey-v3-pysol.db", "survey-v3-pysol.db", "--seeds", "1-5"], "use --pysol"),
        (["survey-v1.db", "missing.db"], "cannot open missing.db"),
        (["verdicts.csv", "survey-v1.db"], "verdicts.csv is not a cardproof survey"),
    ],
)
def test_what_cannot_be_paired_is_refused(words, cause):
    assert_refused(run_command(["compare", *words], cwd=DATA), cause)


@pytest.mark.parametrize("place", [0, 1])
def test_the_damaged_file_is_the_one_named(db, place):
    db.write_bytes((DATA / "survey-v1.db").read_bytes()[:-4096] + b"x" * 4096)
    files = [shutil.copy(DATA / "survey-v2.db", db.parent)]
    files.insert(place, db)
    with pytest.raises(CardproofError, match=r"survey\.db is a damaged"):
        survey.compare(*files)


def test_one_deal_has_no_standard_error(surveys):
    text = CliRunner().invoke(compare.command, list(map(str, surveys("W", "L")))).stdout
    assert "one deal tells nothing" in text and "$0.00" not in text


def test_several_surveys_make_a_table_over_the_deals_that_all_hold(surveys):
    paths = list(map(str, surveys("WWLL?W", "WWWL? ", " WWLLW")))
    finished = CliRunner().invoke(compare.command, [*paths, "--json"])
    report = json.loads(finished.stdout)
    assert (report["deals"], report["seeds"], report["contradictions"]) == (4, [1, 4], 1)
    assert [(it["won"], it["unknown"]) for it in report["surveys"]] == [(1, 1), (2, 1), (2, 0)]
    assert "contradict each other on 1 deal" in finished.stderr and "seed 2." in finished.stderr
    paired = survey.compare(paths[2], paths[0], range(1, 5))
    assert report["surveys"][2]["from_first"] == pytest.approx(paired.interval)
    text = CliRunner().invoke(compare.command, paths).stdout
    assert [line.split()[0] for line in text.splitlines()[1:4]] == paths


def test_only_the_same_rules_can_contradict(surveys, tmp_path):
    first, second = surveys("WLWL", "LW?L")
    assert survey.compare(first, second).contradictions == 2
    other = SolverJob(Rules(draw=1), JOB.effort, best=False)
    store_rows(db := tmp_path / "other.db", other, [other.row_of(Outcome(0, *ENDINGS["L"], 0, 0))])
    assert survey.compare(first, db).contradictions == 0


@pytest.mark.slow
def test_the_csv_and_the_plot_show_a_rule_against_the_win_rate(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {"=all.db": None, "three.db": 3, "one.db": 1}
    for name, passes in names.items():
        job = SolverJob(replace(PRESETS["classic"], passes=passes), JOB.effort, best=False)
        endings = (ENDINGS["W" if seed < (passes or 4) else "L"] for seed in range(4))
        store_rows(name, job, [job.row_of(Outcome(at, *it, 0, 0)) for at, it in enumerate(endings)])
    finished = CliRunner().invoke(compare.command, [*names, "--csv", "o.csv", "--plot", "o.svg"])
    assert (finished.exit_code, finished.stderr) == (0, "")
    rows = csv.DictReader((tmp_path / "o.csv").read_text().splitlines())
    assert [(it["file"], it["rules"], it["passes"], it["won"]) for it in rows] == [
        ("'=all.db", "classic", "unlimited", "4"),
        ("three.db", "classic --passes 3", "3", "3"),
        ("one.db", "classic --passes 1", "1", "1"),
    ]
    labels = re.findall("<!-- (.*) -->", (tmp_path / "o.svg").read_text())
    assert labels[:4] == ["1", "3", "unlimited", "- -passes, and otherwise as in classic"]
    assert_refused(run_command(["compare", *names, "--csv", "one.db"]), "database")
