import csv
import json
import pickle
import shutil
import sqlite3
from contextlib import closing

import pytest

from cardproof import CardproofError, survey
from cardproof.canfield import PRESETS
from support.surveying import (
    DATA,
    REFERENCE,
    arguments,
    assert_complete,
    assert_refused,
    format_of,
    run_command,
)

FIXTURE = DATA / "survey-v1.db"
FIXTURE_UNKNOWN = {4, 5}


@pytest.fixture
def old(db):
    """Seeds 1-12 in format 1. Seeds 4 and 5 are unknown at 1e-6 s and 64 MB."""
    return shutil.copyfile(FIXTURE, db)


def run(db, last_seed, **options):
    """The summary, and how many seeds were solved for it."""
    reports = []
    options = {"rules": "solvitaire", "jobs": 1, "progress": reports.append} | options
    summary = survey.run(db, range(1, last_seed + 1), **options)
    if reports:
        last = reports[-1]
        assert last.done == last.total
        assert (last.winnable, last.unknown) == (summary.winnable, summary.unknown)
    return summary, reports[-1].total if reports else 0


def edit(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        connection.execute(statement)


def test_a_survey_matches_the_reference_and_is_not_repeated(db):
    db.touch()
    summary, solved = run(db, 30, jobs=2)
    assert_complete(db, 30)
    assert (solved, summary.deals, summary.unknown) == (30, 30, 0)
    content = db.read_bytes()
    assert run(db, 30) == (summary, 0)
    assert run(db, 10)[0].deals == 10
    assert db.read_bytes() == content
    assert [path.name for path in db.parent.iterdir()] == [db.name]


def test_format_1_is_read(old):
    summary = survey.summarize(old)
    assert (summary.rules, summary.versions) == (PRESETS["solvitaire"], ("0.1.0",))
    assert (summary.winnable, summary.unwinnable, summary.unknown) == (8, 2, 2)
    [row] = survey.rows(old, range(4, 5))
    assert (row.verdict, row.effort) == ("unknown", ("0.1.0", 1e-6, 64))


def test_format_1_is_continued_and_only_unknown_deals_are_retried(old):
    decided = [row for row in survey.rows(old) if row.seed not in FIXTURE_UNKNOWN]
    assert run(old, 15)[1] == len(FIXTURE_UNKNOWN) + 3
    assert_complete(old, 15)
    assert set(decided) < set(survey.rows(old))
    assert format_of(old) == 1


def test_best_adds_the_payouts_of_lost_deals(db):
    seeds = range(13, 16)
    before = survey.run(db, seeds, rules="solvitaire", jobs=1)
    after = survey.run(db, seeds, rules="solvitaire", jobs=1, best=True)
    assert [row.foundation_cards for row in survey.rows(db)] == [
        int(REFERENCE[seed]["most_foundation_cards"]) for seed in seeds
    ]
    assert before.mean_net[0] <= after.mean_net[0] == after.mean_net[1] <= before.mean_net[1]
    assert after.best_proved == 3


def test_an_exception_from_progress_stops_the_survey(db):
    def stop(progress):
        if progress.done:
            raise KeyError(progress.done)

    with pytest.raises(KeyError) as raised:
        run(db, 1_000_000, progress=stop)
    assert survey.summarize(db).deals == raised.value.args[0]


def test_an_open_survey_is_refused_in_its_own_process_too(db):
    with pytest.raises(CardproofError, match="in use"):
        run(db, 1, progress=lambda _: run(db, 1))


def other_database(db):
    db.unlink()
    edit(db, "CREATE TABLE results (seed)")
    edit(db, "PRAGMA journal_mode = WAL")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda db: db.write_text("seed,verdict\n"), "not a cardproof survey"),
        (lambda db: db.write_text("\n"), "not a cardproof survey"),
        (other_database, "not a cardproof survey"),
        (lambda db: db.write_bytes(db.read_bytes()[:5000]), "damaged"),
        (lambda db: db.write_bytes(db.read_bytes()[:-4096] + b"x" * 4096), "damaged"),
        (lambda db: edit(db, "DELETE FROM survey"), "damaged"),
        (lambda db: edit(db, "UPDATE survey SET rule_fields = '[]'"), "damaged"),
        (lambda db: edit(db, "PRAGMA user_version = 99"), "upgrade"),
    ],
)
def test_a_file_that_is_no_usable_survey_is_left_untouched(old, spoil, cause):
    spoil(old)
    content = old.read_bytes()
    for use in (lambda: run(old, 20), lambda: survey.summarize(old)):
        with pytest.raises(CardproofError, match=cause):
            use()
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: content}


def store_rules(db, change):
    with closing(sqlite3.connect(db)) as connection, connection:
        [(text,)] = connection.execute("SELECT rule_fields FROM survey")
        text = json.dumps(change(json.loads(text)), indent=1, sort_keys=True)
        connection.execute("UPDATE survey SET rule_fields = ?", (text,))


@pytest.mark.parametrize("novelty", [{"jokers": 2}, {"draw": 7}, {"groups": "by-colour"}])
def test_an_unknown_rule_asks_for_an_upgrade_and_touches_nothing(old, novelty):
    store_rules(old, lambda fields: fields | novelty)
    content = old.read_bytes()
    cause = rf"survey\.db: the rule '?{next(iter(novelty))}.*upgrade cardproof$"
    for use in (
        lambda: run(old, 20),
        lambda: survey.summarize(old),
        lambda: list(survey.rows(old)),
        lambda: survey.write_csv(old, old.with_suffix(".csv")),
        lambda: survey.write_plot(old, old.with_suffix(".png")),
    ):
        with pytest.raises(CardproofError, match=cause):
            use()
    assert_refused(run_command(arguments(old, "1-20")), "upgrade cardproof")
    assert {path: path.read_bytes() for path in old.parent.iterdir()} == {old: content}


def test_a_missing_rule_takes_its_default_and_the_survey_goes_on(old):
    store_rules(
        old, lambda fields: {key: fields[key] for key in fields.keys() - {"draw", "passes"}}
    )
    assert run(old, 15)[0].rules == PRESETS["solvitaire"]
    assert_complete(old, 15)


def test_a_row_and_a_summary_pickled_by_the_first_release_are_whole():
    found = pickle.loads((DATA / "survey-0.1.0.pickle").read_bytes())
    assert found == (survey.summarize(FIXTURE), list(survey.rows(FIXTURE)))


def test_a_survey_stored_as_custom_goes_on_once_its_rules_have_a_name(db):
    """Release 0.1.0 made it, from flags that are now the preset `classic`."""
    shutil.copyfile(DATA / "survey-v1-custom.db", db)
    assert b"custom" in db.read_bytes()
    before = list(survey.rows(db))
    summary = survey.run(db, range(13, 19), rules="classic", jobs=1, time_limit=0.1)
    assert (summary.rules.name, summary.deals, format_of(db)) == ("classic", 6, 1)
    assert list(survey.rows(db))[:4] == before


def test_other_rules_are_refused(old):
    with pytest.raises(CardproofError, match=r"other rules \(solvitaire: groups=any"):
        run(old, 20, rules="pysol")
    assert old.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(
    "options",
    [
        {"seeds": [1, 2]},
        {"seeds": range(5, 5)},
        {"seeds": range(-1, 5)},
        {"seeds": range(0, 9, 2)},
        {"seeds": range(2**32 + 1)},
        {"rules": "klondike"},
        {"jobs": 0},
        {"jobs": 10**6},
        {"time_limit": 0},
        {"memory_limit": 0},
        {"scheduler": ""},
    ],
)
def test_bad_arguments_create_no_file(db, options):
    with pytest.raises(CardproofError):
        survey.run(db, **{"seeds": range(3)} | options)
    assert not db.exists()


def test_limits_can_be_boundless(db):
    options = {"time_limit": float("inf"), "memory_limit": 10**400, "jobs": None}
    assert [run(db, 1, **options)[1] for _ in range(2)] == [1, 0]


def test_reading_creates_no_file(db):
    with pytest.raises(CardproofError, match="No such file"):
        survey.summarize(db)
    assert not db.exists()


def test_csv_has_a_line_for_each_seed_of_the_range(old, tmp_path):
    survey.write_csv(old, tmp_path / "out.csv", range(2, 6))
    header, *lines = csv.reader((tmp_path / "out.csv").read_text().splitlines())
    assert header[:4] == ["seed", "verdict", "foundation_cards", "net"]
    assert (header[9:], lines[0][10:]) == (["memory_limit", "rules"], ["solvitaire"])
    assert lines[0][:4] == ["2", "winnable", "52", "450"]
    assert [line[1] for line in lines] == ["winnable", "winnable", "unknown", "unknown"]


@pytest.mark.slow
@pytest.mark.parametrize("seeds", [range(1, 2), range(4, 5), range(1, 13)])
def test_a_plot_names_what_it_shows(old, tmp_path, seeds):
    survey.write_plot(old, tmp_path / "out.svg", seeds)
    drawn = (tmp_path / "out.svg").read_text()
    assert "solvitaire rules" in drawn
    assert ("unknown (" in drawn) == (4 in seeds)
