"""`survey --keep`, and `cardproof check` of a survey."""

import json
import shutil
import sqlite3
from collections import Counter
from contextlib import closing

import pytest

from cardproof import survey
from cardproof.survey.api import EVERY_SEED
from cardproof.survey.checking import check_survey
from support.surveying import DATA, REFERENCE, arguments, assert_refused, format_of, run_command

SEEDS = range(1, 21)
WON, OTHER_WON, LOST, OTHER_LOST = 2, 3, 13, 14
PAYOUT = int(REFERENCE[LOST]["most_foundation_cards"])
AS_LOST = "verdict = 'unwinnable', foundation_cards = 9, best_proved = 0"
UNCERTIFIED = "checked_at_most = NULL, certified_at_most = NULL"


def run(db, seeds=SEEDS, **options):
    """How many seeds were attempted."""
    reports = []
    survey.run(db, seeds, progress=reports.append, **{"rules": "solvitaire", "jobs": 1} | options)
    return reports[-1].total if reports else 0


def audit(db, seeds=EVERY_SEED, **options):
    defaults = {"sample": None, "time_limit": 60, "memory_limit": None, "jobs": 1}
    return check_survey(db, seeds, progress=lambda share: None, **defaults | options)


def edit(db, statement):
    with closing(sqlite3.connect(db)) as connection, connection:
        assert connection.execute(statement).rowcount


@pytest.fixture(scope="module")
def made(tmp_path_factory):
    folder = tmp_path_factory.mktemp("surveys")
    run(folder / "kept.db", keep=True, best=True)
    run(folder / "certified.db", certify=True, best=True)
    run(folder / "plain.db", state_limit=10**6)  # so that it has every column
    run(folder / "played.db", player="greedy")
    return folder


@pytest.fixture
def copy_of(made, db):
    return lambda name: shutil.copyfile(made / f"{name}.db", db)


@pytest.mark.parametrize(
    ("name", "standing"),
    [("kept", "from_evidence"), *((it, "done_again") for it in ("certified", "plain", "played"))],
)
def test_an_honest_survey_holds(made, name, standing):
    assert audit(made / f"{name}.db").counts == {standing: len(SEEDS)}


@pytest.mark.parametrize("name", ["kept", "certified", "plain"])
@pytest.mark.parametrize(
    ("seed", "change"),
    [
        (WON, "verdict = 'unwinnable'"),
        (WON, AS_LOST),
        (WON, f"{AS_LOST}, states = 'many'"),
        (LOST, "verdict = 'winnable'"),
        (LOST, f"verdict = 'winnable', foundation_cards = 52, best_proved = 1, {UNCERTIFIED}"),
        (LOST, f"foundation_cards = {PAYOUT + 1}, {UNCERTIFIED}"),
        (LOST, f"foundation_cards = {PAYOUT - 1}, best_proved = 1, {UNCERTIFIED}"),
        (LOST, f"certified_at_most = {PAYOUT - 1}"),
    ],
)
def test_an_edited_row_is_wrong(copy_of, name, seed, change):
    edit(db := copy_of(name), f"UPDATE results SET {change} WHERE seed = {seed}")
    assert [each.seed for each in audit(db).named["wrong"]] == [seed]


@pytest.mark.parametrize("name", ["kept", "plain"])
@pytest.mark.parametrize("seed", [WON, LOST])
def test_a_verdict_that_is_passed_off_as_unknown_is_wrong(copy_of, name, seed):
    change = f"verdict = 'unknown', foundation_cards = 1, best_proved = 0, {UNCERTIFIED}"
    edit(db := copy_of(name), f"UPDATE results SET {change}, states = 7 WHERE seed = {seed}")
    if name == "kept":
        edit(db, f"UPDATE evidence SET line = '', certificate = NULL WHERE seed = {seed}")
    assert [each.seed for each in audit(db).named["wrong"]] == [seed]


def test_a_deal_that_a_small_memory_limit_left_unknown_is_not_wrong(db):
    run(db, memory_limit=0.05)
    assert audit(db).counts == {"left_unknown": len(SEEDS)}


def test_a_row_that_is_removed_from_its_evidence_is_wrong(copy_of):
    edit(db := copy_of("kept"), f"DELETE FROM results WHERE seed = {LOST}")
    assert [each.seed for each in audit(db).named["wrong"]] == [LOST]
    assert "1 of them missing" in run_command(["survey", "--db", db]).stdout


@pytest.mark.parametrize(
    "change", ["results SET seconds = 'x'", "efforts SET state_limit = 'x'"], ids=str
)
def test_text_for_a_number_is_damage(copy_of, change):
    edit(db := copy_of("plain"), f"UPDATE {change}")
    assert_refused(run_command(["survey", "--db", db]), "damaged")


def test_a_legal_line_that_is_not_the_players_is_wrong(db):
    run(db, player="greedy", keep=True)
    assert audit(db).counts == {"done_again": len(SEEDS)}
    edit(db, "UPDATE results SET foundation_cards = 1 WHERE seed = 9")
    edit(db, "UPDATE evidence SET line = '' WHERE seed = 9")
    assert [each.seed for each in audit(db).named["wrong"]] == [9]


@pytest.mark.parametrize(
    ("seed", "change", "cause"),
    [
        (WON, f"line = (SELECT line FROM evidence WHERE seed = {OTHER_WON})", "cannot play"),
        (WON, "line = substr(line, 1, length(line) - 5)", "puts up 51 cards, not 52"),
        (WON, "line = x'ff1b'", "is not a move"),
        (WON, f"certificate = (SELECT certificate FROM evidence WHERE seed = {LOST})", "another"),
        (LOST, "certificate = substr(certificate, 1, length(certificate) - 1)", "does not hold"),
        (LOST, "certificate = 'lost'", "not a cardproof certificate"),
        (
            LOST,
            f"certificate = (SELECT certificate FROM evidence WHERE seed = {OTHER_LOST})",
            "another position",
        ),
    ],
)
def test_edited_evidence_is_wrong(copy_of, seed, change, cause):
    edit(db := copy_of("kept"), f"UPDATE evidence SET {change} WHERE seed = {seed}")
    [finding] = audit(db).named["wrong"]
    assert finding.seed == seed and cause in finding.reason


def test_an_edited_game_is_wrong(copy_of):
    edit(db := copy_of("played"), "UPDATE results SET foundation_cards = 40 WHERE seed = 13")
    assert [each.seed for each in audit(db).named["wrong"]] == [13]


def test_the_command_names_each_wrong_seed_and_exits_1(copy_of):
    db = str(copy_of("kept"))
    assert run_command(["check", db]).returncode == 0
    edit(db, f"UPDATE results SET {AS_LOST} WHERE seed IN ({WON}, {OTHER_WON})")
    for table in "results", "evidence":
        edit(db, f"DELETE FROM {table} WHERE seed = 7")
    finished = run_command(["check", db])
    assert (finished.returncode, finished.stderr) == (1, "")
    for text in f"seed {WON}: ", f"seed {OTHER_WON}: ", "1 of them missing", "does not hold":
        assert text in finished.stdout
    report = json.loads(run_command(["check", db, "--json", "--seeds", "3-9"]).stdout)
    assert (report["holds"], report["checked"], report["wrong"]) == (False, 6, 1)
    assert report["findings"][0]["seed"] == OTHER_WON


def test_a_row_that_a_limit_leaves_open_is_not_confirmed(db):
    run(db, range(2029, 2030), rules="antic", state_limit=1000)
    edit(db, f"UPDATE results SET {AS_LOST}")
    finished = run_command(["check", str(db), "--time-limit", "0.01"])
    assert finished.returncode == 3 and "seed 2029: a limit ended" in finished.stdout


def test_a_sample_is_of_that_many_rows_and_differs_each_time(copy_of):
    edit(db := copy_of("kept"), "UPDATE evidence SET line = 'redeal'")
    samples = [[each.seed for each in audit(db, sample=10).named["wrong"]] for _ in range(3)]
    assert [len(set(each)) for each in samples] == [10] * 3
    assert samples != samples[:1] * 3
    assert audit(db, sample=99).counts == {"wrong": 20}


def test_a_certificate_takes_no_option_of_a_survey():
    certificate = next((DATA / "certificates").glob("*.cert"))
    assert_refused(run_command(["check", certificate, "--sample", "3"]), "is for a survey")


@pytest.mark.parametrize("name", ["v1", "v1-custom", "v2", "v3-pysol", "v4"])
def test_every_format_is_checked_and_left_as_it_was(db, name):
    shutil.copyfile(fixture := DATA / f"survey-{name}.db", db)
    found = audit(db)
    assert found.counts.keys() - {"left_unknown"} == {
        "from_evidence" if name == "v4" else "done_again"
    }
    assert found.counts.total() == found.rows
    assert db.read_bytes() == fixture.read_bytes()


def test_games_of_another_version_are_never_called_wrong(db):
    shutil.copyfile(DATA / "survey-v2-player.db", db)
    assert audit(db).counts.keys() <= {"done_again", "unconfirmed"}


def test_evidence_is_added_to_an_older_survey_once(db):
    shutil.copyfile(DATA / "survey-v2.db", db)
    before = [row.verdict for row in survey.rows(db)]
    assert (run(db, keep=True, best=True), format_of(db)) == (len(SEEDS), 4)
    assert run(db, keep=True, best=True) == 0
    assert [row.verdict for row in survey.rows(db)] == before
    assert audit(db).counts == {"from_evidence": len(SEEDS)}


def test_a_later_run_keeps_the_evidence_true_without_being_asked(db):
    run(db, keep=True, state_limit=1)
    assert survey.summarize(db).unknown
    run(db, range(1, 25), best=True, certify=True)
    assert audit(db).counts == {"from_evidence": 24}


@pytest.mark.parametrize(
    "options",
    [{"pysol": True}, *({"rules": it} for it in ("rainbow", "rainfall"))],
)
def test_any_survey_can_keep_its_evidence(db, options):
    run(db, range(1, 13), keep=True, state_limit=30_000, **options)
    unknown = survey.summarize(db).unknown
    assert audit(db).counts == Counter(from_evidence=12 - unknown, left_unknown=unknown)


def test_a_report_says_which_rows_were_only_read(copy_of):
    db = copy_of("kept")
    alone = run_command(["survey", "--db", db]).stdout
    assert "20 of 20 rows read from the file, and not checked again" in alone
    assert "theorem" not in alone and "Mean payout" in alone
    assert alone == run_command(arguments(db, "1-20", "--keep", "--best")).stdout
    assert json.loads(run_command(arguments(db, "1-22", "--json")).stdout)["read"] == 20
    assert "read from the file" not in run_command(arguments(db, "23-24")).stdout


def test_a_database_alone_exports_and_names_its_rules(db):
    shutil.copyfile(DATA / "survey-v4.db", db)
    finished = run_command(["survey", "--db", db, "--csv", "-"])
    assert "classic --passes 3" in finished.stderr and "20,000 positions" in finished.stderr
    header, first, *_ = finished.stdout.splitlines()
    assert header.endswith(",state_limit") and first.endswith(",20000")
    assert_refused(run_command(["survey", "--db", db, "--certify"]), "--seeds A-B")
    assert_refused(run_command(["survey", "--db", db.with_name("none.db")]), "--seeds A-B")
