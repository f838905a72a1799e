"""A real Dask scheduler and real workers, on loopback only."""

import json
import os
import signal
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof import CardproofError, survey
from cardproof.canfield import deal
from cardproof.player.games import play_game
from support.surveying import (
    CARDPROOF,
    arguments,
    assert_complete,
    assert_refused,
    importing_the_tests,
    pids_at_fault,
    run_command,
    wait_for,
    with_fault,
)

pytestmark = pytest.mark.slow

DASK = Path(sys.executable).with_name("dask")
# Dask serves HTTP even with no dashboard, by default on every interface.
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}


class Cluster:
    def __init__(self, start, folder, preload=None):
        self.start, self.folder = start, folder
        file = folder / "scheduler.json"
        words = [DASK, "scheduler", *LOOPBACK, "--port", "0", "--scheduler-file", file]
        if preload:
            (script := folder / "preload.py").write_text(preload)
            words += ["--preload", script]
        self.scheduler = start(words, env=importing_the_tests(), **QUIET)
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("\n}"))
        self.address = json.loads(file.read_text())["address"]

    def add_worker(self, fault):
        words = [DASK, "worker", self.address, *LOOPBACK, "--nthreads", "1", "--no-nanny"]
        words += ["--local-directory", self.folder, "--memory-limit", "1000MiB"]
        return self.start(words, env=with_fault(fault, self.folder), **QUIET)

    def survey(self, db, seeds="1-60", *more):
        return self.start([CARDPROOF, *arguments(db, seeds, *more, "--scheduler", self.address)])


@pytest.fixture
def cluster(start, tmp_path):
    return Cluster(start, tmp_path)


def test_a_survey_outlives_one_of_two_workers(cluster, db, tmp_path):
    workers = {cluster.add_worker("stall 20").pid for _ in range(2)}
    running = cluster.survey(db)
    [stalled] = wait_for(lambda: pids_at_fault(tmp_path))
    assert stalled in workers
    # Every other seed is stored meanwhile; the schema has the word twice more.
    wait_for(lambda: db.read_bytes().count(b"winnable") >= 59 + 2)
    os.kill(stalled, signal.SIGKILL)
    wait_for(lambda: pids_at_fault(tmp_path) == workers)
    (tmp_path / "go").touch()
    running.communicate(timeout=60)
    assert running.returncode == 0
    assert_complete(db, 60)
    assert {row.effort.memory_limit for row in survey.rows(db)} == {600}


def test_a_cluster_keeps_evidence_though_a_worker_is_killed(cluster, db, tmp_path):
    first = cluster.add_worker("stall 13")
    running = cluster.survey(db, "1-15", "--keep")
    wait_for(lambda: pids_at_fault(tmp_path))
    first.kill()
    first.wait()
    cluster.add_worker("stall 0")
    running.communicate(timeout=60)
    assert_complete(db, 15)
    summary = survey.summarize(db)
    assert summary.certified == summary.unwinnable > 0
    assert "15 from kept evidence" in run_command(["check", db]).stdout


def test_a_player_runs_on_a_cluster(cluster, db):
    cluster.add_worker("stall 0")
    seeds = range(1, 21)
    survey.run(db, seeds, player="greedy", scheduler=cluster.address)
    cards = [play_game(deal(seed=seed), "greedy").foundation_cards for seed in seeds]
    assert [row.foundation_cards for row in survey.rows(db)] == cards


def test_a_worker_of_another_version_is_refused(cluster, db):
    cluster.add_worker("version 0.0.1")
    finished = run_command(arguments(db, "1-5", "--scheduler", cluster.address))
    assert_refused(finished, "has cardproof 0.0.1")
    assert not db.exists()


def test_a_worker_of_another_version_cannot_join_later(cluster, db, tmp_path):
    cluster.add_worker("stall 20")
    running = cluster.survey(db)
    wait_for(lambda: pids_at_fault(tmp_path))
    cluster.add_worker("version 0.0.1")
    _, errors = running.communicate(timeout=60)
    assert running.returncode == 2
    assert "has cardproof 0.0.1" in errors
    assert max(row.seed for row in survey.rows(db)) < 20


def test_a_lost_scheduler_stops_the_survey(cluster, db, tmp_path):
    cluster.add_worker("stall 20")
    running = cluster.survey(db)
    wait_for(lambda: pids_at_fault(tmp_path))
    cluster.scheduler.kill()
    _, errors = running.communicate(timeout=90)
    assert running.returncode == 2
    assert "Traceback" not in errors
    assert f"cluster at {cluster.address} failed" in errors


def test_a_cluster_without_workers_is_given_up(cluster, db, monkeypatch):
    monkeypatch.setattr("cardproof.survey.pools.cluster.NO_WORKER_SECONDS", 0)
    with pytest.raises(CardproofError, match="no workers"):
        survey.run(db, range(5), scheduler=cluster.address)


def test_an_address_with_no_scheduler_is_refused(db, monkeypatch):
    monkeypatch.setattr("cardproof.survey.pools.cluster.CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        with pytest.raises(CardproofError, match="cannot reach"):
            survey.run(db, range(5), scheduler=f"tcp://127.0.0.1:{reserved.getsockname()[1]}")


@pytest.mark.parametrize("address", ["foo://127.0.0.1:1", "127.0.0.1:port", "127.0.0.1:0"])
def test_a_malformed_address_gets_one_line(db, address):
    assert_refused(run_command(arguments(db, "1-5", "--scheduler", address)), "cannot reach")


@pytest.mark.parametrize("is_under_way", [False, True])
def test_a_frozen_scheduler_gets_one_line(cluster, db, monkeypatch, is_under_way):
    def freeze(_progress=None):
        monkeypatch.setattr("cardproof.survey.pools.cluster.ANSWER_SECONDS", 1)
        cluster.scheduler.send_signal(signal.SIGSTOP)

    if is_under_way:
        cluster.add_worker("stall 0")
    else:
        freeze()
    with pytest.raises(CardproofError, match=r"it gave no answer for 1 s$"):
        survey.run(db, range(1, 500), scheduler=cluster.address, progress=freeze)


OTHER_DASK = """
def dask_setup(scheduler):
    scheduler.handlers["versions"] = lambda: {"packages": {"distributed": "2001.1.0"}}
"""
OTHER_PROTOCOL = """
    scheduler.handlers["identity"] = lambda argument_of_another_version: {}
"""


def test_a_scheduler_of_another_dask_is_named_when_it_fails(start, db, tmp_path):
    cluster = Cluster(start, tmp_path, preload=OTHER_DASK + OTHER_PROTOCOL)
    finished = run_command(arguments(db, "1-5", "--scheduler", cluster.address))
    assert_refused(finished, "runs Dask 2001.1.0, and this machine has")


def test_a_scheduler_of_another_dask_that_works_gets_one_warning(start, db, tmp_path):
    cluster = Cluster(start, tmp_path, preload=OTHER_DASK)
    cluster.add_worker("stall 0")
    finished = run_command(arguments(db, "1-5", "--scheduler", cluster.address))
    assert ["runs Dask 2001.1.0" in line for line in finished.stderr.splitlines()].count(True) == 1
    assert_complete(db, 5)
