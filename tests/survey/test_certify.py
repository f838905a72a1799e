"""Whole surveys with `--certify`."""

import csv
import json
import shutil
from dataclasses import replace

from cardproof import survey
from support.surveying import (
    DATA,
    REFERENCE,
    arguments,
    assert_complete,
    assert_refused,
    format_of,
    run_command,
    with_fault,
)

LOST = [seed for seed in range(1, 21) if REFERENCE[seed]["verdict"] == "unwinnable"]


def certify(db, seeds, **options):
    """The summary, and how many seeds were attempted for it."""
    reports = []
    options = {"rules": "solvitaire", "jobs": 1, "certify": True} | options
    summary = survey.run(db, seeds, progress=reports.append, **options)
    return summary, reports[-1].total if reports else 0


def test_json_text_and_csv_count_the_certified_losses(db, tmp_path):
    words = arguments(db, "1-20", "--certify", "--jobs", 1)
    finished = run_command([*words, "--json", "--csv", tmp_path / "out.csv"])
    assert (finished.returncode, finished.stderr) == (0, "")
    report = json.loads(finished.stdout)
    assert [report[key] for key in ("certified", "needs_argument", "unchecked")] == [
        len(LOST),
        0,
        0,
    ]
    lines = csv.DictReader((tmp_path / "out.csv").read_text().splitlines())
    assert [int(line["seed"]) for line in lines if line["certified"] == "1"] == LOST
    assert f"Certified    {len(LOST)} of {len(LOST)} losses" in run_command(words).stdout
    assert_complete(db, 20)


def test_format_1_is_raised_only_to_store_a_check_and_keeps_every_row(db):
    shutil.copyfile(DATA / "survey-v1.db", db)
    before = list(survey.rows(db))
    assert certify(db, range(2, 4))[1] == 0
    assert db.read_bytes() == (DATA / "survey-v1.db").read_bytes()
    summary, attempted = certify(db, range(1, 13), time_limit=30)
    assert (attempted, format_of(db)) == (2 + 2, 2)  # the losses and the unknown deals
    assert summary.certified == summary.unwinnable >= 2
    unchecked = {"checked_at_most": None, "certified_at_most": None, "certify_effort": None}
    after = {replace(row, **unchecked) for row in survey.rows(db)}
    assert after > {row for row in before if row.verdict != "unknown"}
    assert certify(db, range(1, 13), time_limit=60) == (summary, 0)


def test_format_2_is_read_and_continued(db):
    """Seeds 1-12 have certified losses, 13-14 certified payouts, and 15-20 no checks."""
    shutil.copyfile(DATA / "survey-v2.db", db)
    bounds = {row.seed: row.certified_at_most for row in survey.rows(db) if row.certified}
    payouts = {seed: int(REFERENCE[seed]["most_foundation_cards"]) for seed in (13, 14)}
    assert bounds == {seed: 51 for seed in LOST if seed < 13} | payouts
    assert db.read_bytes() == (DATA / "survey-v2.db").read_bytes()
    summary, attempted = certify(db, range(1, 21))
    assert (attempted, summary.certified) == (len(LOST) - len(bounds), len(LOST))


def test_payouts_are_certified_later_and_no_run_weakens_them(db):
    seeds = range(13, 15)
    assert certify(db, seeds)[0].best_certified == 0
    assert certify(db, seeds, best=True, certify=False)[0].certified == 2
    summary, attempted = certify(db, seeds, best=True, time_limit=30)
    assert (attempted, summary.best_certified) == (2, 2)
    assert certify(db, seeds, best=True, time_limit=90) == (summary, 0)


def test_a_certificate_that_does_not_hold_is_never_stored(db, tmp_path):
    finished = run_command(arguments(db, "1-20", "--certify"), env=with_fault("spoil 13", tmp_path))
    assert_refused(finished, "the certificate for seed 13 ")
    assert 13 not in {row.seed for row in survey.rows(db)}


def test_a_loss_that_cannot_be_checked_is_shown_and_retried(db, tmp_path):
    words = arguments(db, "13-14", "--certify", "--jobs", 1)
    finished = run_command(words, env=with_fault("bloat 13", tmp_path))
    assert finished.returncode == 0
    assert "Seed 13: the loss is not certified: out of memory" in finished.stderr
    assert "Unchecked    1 of 2 losses" in finished.stdout
    summary, attempted = certify(db, range(13, 15))
    assert (attempted, summary.certified) == (1, 2)
