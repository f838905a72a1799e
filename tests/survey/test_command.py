import json
import os
import resource
import signal
import time

import psutil
import pytest

from cardproof import survey
from support.surveying import (
    CARDPROOF,
    REFERENCE,
    arguments,
    assert_complete,
    assert_refused,
    pids_at_fault,
    run_command,
    wait_for,
    with_fault,
)


@pytest.fixture
def stalled(db, tmp_path, start):
    """A survey of seeds 1-30 that has saved some rows, and is stuck on seed 20."""
    words = [CARDPROOF, *arguments(db, "1-30", "--jobs", 2)]
    process = start(words, env=with_fault("stall 20", tmp_path), process_group=0)
    wait_for(lambda: pids_at_fault(tmp_path))
    # The file is locked, but its bytes can be read.
    wait_for(lambda: db.read_bytes().count(b"winnable") >= 29 + 2)
    time.sleep(0.5)
    return process


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_json_text_and_csv_agree(db, tmp_path):
    finished = run_command(arguments(db, "1-20", "--json", "--csv", tmp_path / "out.csv"))
    assert finished.returncode == 0
    report = json.loads(finished.stdout)
    won = sum(REFERENCE[seed]["verdict"] == "winnable" for seed in range(1, 21))
    counts = [report[key] for key in ("deals", "winnable", "unwinnable", "unknown")]
    assert (report["rules"], counts) == ("solvitaire", [20, won, 20 - won, 0])
    assert "mean_net" not in report
    assert (tmp_path / "out.csv").read_text().count(",winnable,") == won
    low, high = report["interval"]
    assert f"{low:.3%} to {high:.3%}" in run_command(arguments(db, "1-20")).stdout


def test_best_states_an_exact_payout(db):
    text = run_command(arguments(db, "13-14", "--best", "--jobs", 1)).stdout
    assert "-$40.00 net, exact" in text


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--seeds", "9-1"], "not a range"),
        (["--db", "missing/survey.db"], "No such file"),
        (["--db", "."], "not a regular file"),
        (["--csv", "survey.db"], "the survey's database"),
        (["--csv", "missing/out.csv"], "folder does not exist"),
        (["--plot", "out.txt"], "must end in"),
    ],
)
def test_bad_input_is_refused_before_any_work(db, tmp_path, more, cause):
    assert_refused(run_command(arguments(db, "1-5", *more), cwd=tmp_path), cause)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    "number",
    [
        signal.SIGKILL,
        *(pytest.param(n, marks=pytest.mark.slow) for n in (signal.SIGINT, signal.SIGTERM)),
    ],
)
def test_a_stopped_survey_leaves_no_worker_and_goes_on(db, stalled, number):
    workers = psutil.Process(stalled.pid).children()
    assert len(workers) == 2
    os.killpg(stalled.pid, number)  # the workers have groups of their own
    _, errors = stalled.communicate(timeout=60)
    wait_for(lambda: all(map(has_ended, workers)))
    assert "Traceback" not in errors
    assert stalled.returncode == (130 if number == signal.SIGINT else -number)
    kept = set(survey.rows(db))
    assert kept
    assert 20 not in {row.seed for row in kept}
    assert run_command(arguments(db, "1-30")).returncode == 0
    assert_complete(db, 30)
    assert kept < set(survey.rows(db))


@pytest.mark.slow
def test_a_second_survey_is_refused_and_no_socket_is_open(db, tmp_path, stalled):
    assert_refused(run_command(arguments(db, "1-30")), "in use")
    parent = psutil.Process(stalled.pid)
    assert not any(each.net_connections("all") for each in (parent, *parent.children()))
    (tmp_path / "go").touch()
    assert stalled.wait(60) == 0
    assert_complete(db, 30)


@pytest.mark.slow
def test_a_killed_worker_is_replaced(db, tmp_path, stalled):
    [worker] = pids_at_fault(tmp_path)
    os.kill(worker, signal.SIGKILL)
    (tmp_path / "go").touch()
    _, errors = stalled.communicate(timeout=60)
    assert stalled.returncode == 0
    assert "A worker died" in errors
    assert_complete(db, 30)


@pytest.mark.slow
def test_a_seed_that_kills_every_worker_is_unknown_until_the_next_run(db, tmp_path):
    finished = run_command(arguments(db, "1-30"), env=with_fault("crash 20", tmp_path))
    assert finished.returncode == 0
    assert "seed 20" in finished.stderr
    assert [row.seed for row in survey.rows(db) if row.verdict == "unknown"] == [20]
    run_command(arguments(db, "1-30"))
    assert_complete(db, 30)


@pytest.mark.slow
def test_a_fault_in_the_solver_names_the_seed(db, tmp_path):
    finished = run_command(arguments(db, "1-30"), env=with_fault("raise 20", tmp_path))
    assert_refused(finished, "failed on seed 20")


def test_rules_that_the_solver_refuses_stop_the_survey_in_its_words(db, tmp_path):
    finished = run_command(arguments(db, "1-5", "--jobs", 1), env=with_fault("refuse 1", tmp_path))
    assert_refused(finished, "error: the solver does not support passes=3")
    assert not list(survey.rows(db))


@pytest.mark.slow
@pytest.mark.parametrize("room", [5_000, 17_000])
def test_a_survey_goes_on_after_a_full_disk(db, room):
    def limit_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    words = arguments(db, "1-200", "--time-limit", 0.05)
    assert_refused(run_command(words, preexec_fn=limit_files), "make room")
    assert run_command(words).returncode == 0
    stored = list(survey.rows(db))
    assert [row.seed for row in stored] == list(range(1, 201))
    assert all(row.verdict in ("unknown", REFERENCE[row.seed]["verdict"]) for row in stored)
