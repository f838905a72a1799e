"""Runs the real command, and checks its rows against the reference verdicts."""

import csv
import os
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from pathlib import Path

from cardproof import survey

DATA = Path(__file__).parents[1] / "data"
CARDPROOF = Path(sys.executable).with_name("cardproof")

with open(DATA / "verdicts.csv") as file:
    REFERENCE = {
        int(row["seed"]): row for row in csv.DictReader(file) if row["rules"] == "solvitaire"
    }


def arguments(db, seeds, *more):
    return ["survey", "--rules", "solvitaire", "--db", str(db), "--seeds", seeds, *map(str, more)]


def run_command(words, **options):
    return subprocess.run(
        [CARDPROOF, *words], capture_output=True, text=True, timeout=120, **options
    )


def importing_the_tests():
    return {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}


def with_fault(fault, folder):
    """The environment of a process whose solver has a fault; see faults/sitecustomize.py."""
    path = os.pathsep.join([str(Path(__file__).with_name("faults")), *sys.path])
    return {**os.environ, "PYTHONPATH": path, "FAULT": fault, "FAULT_FOLDER": str(folder)}


def pids_at_fault(folder):
    return {int(path.stem) for path in folder.glob("*.pid")}


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (found := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return found


def format_of(db):
    with closing(sqlite3.connect(db)) as connection:
        return connection.execute("PRAGMA user_version").fetchone()[0]


def assert_complete(db, last_seed):
    stored = [(row.seed, row.verdict) for row in survey.rows(db)]
    assert stored == [(seed, REFERENCE[seed]["verdict"]) for seed in range(1, last_seed + 1)]


def assert_refused(finished, cause):
    assert (finished.returncode, finished.stdout) == (2, "")
    [line] = finished.stderr.splitlines()
    assert cause in line
