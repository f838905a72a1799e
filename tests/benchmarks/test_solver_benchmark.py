import csv
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent.parent


def bench(line, *more):
    command = [sys.executable, "-m", "benchmarks.solver", *line.split(), *map(str, more)]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


@pytest.fixture
def peer(tmp_path):
    """A script that gives Solvitaire's form of answer: searches of 250 ms and 1000 ms."""

    def make(verdict):
        rest = ", 0" * 8
        answer = f"1, timed-out, 250, 7{rest}, {verdict}, 1000, 5{rest}, {verdict}"
        script = tmp_path / "peer"
        script.write_text(f'#!/bin/sh\necho "$@" >> "$0.log"\necho "{answer}"\n')
        script.chmod(0o755)
        return script

    return make


def test_figures_and_rows_for_a_range(tmp_path):
    ended = bench("--seeds 13-14 --best --csv", tmp_path / "rows.csv")
    assert ended.returncode == 0
    assert "0 winnable, 2 unwinnable, 0 unknown" in ended.stdout
    assert "proved for 2 of 2 lost deals" in ended.stdout
    assert "verdicts.csv: 2 verdicts compared, 0 contradicted" in ended.stdout
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert [(row["seed"], row["verdict"]) for row in rows] == [
        ("13", "unwinnable"),
        ("14", "unwinnable"),
    ]
    assert list(rows[0])[:5] == ["seed", "verdict", "seconds", "states", "method"]


def test_the_ratio_counts_both_of_solvitaires_searches(peer, tmp_path):
    ended = bench("--seeds 1-2 --solvitaire", peer("solved"), "--csv", tmp_path / "rows.csv")
    assert ended.returncode == 0
    assert "total 2.500 s" in ended.stdout
    rows = csv.DictReader((tmp_path / "rows.csv").read_text().splitlines())
    ours = sum(float(row["seconds"]) for row in rows)
    ratio = float(re.search(r"Solvitaire to cardproof: (\S+)", ended.stdout)[1])
    assert ratio == pytest.approx(2.5 / ours, rel=0.01, abs=0.1)
    assert (tmp_path / "peer.log").read_text().splitlines()[1] == (
        "--type canfield --random 2 --classify --streamliners smart-solvability --timeout 10000"
    )


@pytest.mark.parametrize(
    ("verdict", "status", "report"),
    [
        ("unsolvable", 1, "seed 1: winnable against unwinnable"),
        ("timed-out", 0, "Solvitaire: 0 verdicts compared"),
        ("puzzled", 2, "answer for seed 1 is not known"),
    ],
)
def test_only_a_contradiction_or_nonsense_fails(peer, verdict, status, report):
    ended = bench("--seeds 1 --solvitaire", peer(verdict))
    assert ended.returncode == status
    assert report in ended.stdout + ended.stderr


@pytest.mark.parametrize(
    ("seed", "row", "fault"),
    [
        (1, "unwinnable,", "winnable against unwinnable"),
        (13, "unwinnable,51", "cards against 51"),
    ],
)
def test_contradicting_the_reference_fails(tmp_path, seed, row, fault):
    wrong = tmp_path / "verdicts.csv"
    wrong.write_text(f"rules,seed,verdict,most_foundation_cards\nsolvitaire,{seed},{row}\n")
    program = (
        "import runpy, pathlib, benchmarks.reference as reference;"
        f"reference.VERDICTS_FILE = pathlib.Path({str(wrong)!r});"
        "runpy.run_module('benchmarks.solver', run_name='__main__')"
    )
    command = [sys.executable, "-c", program, "--seeds", str(seed), "--best"]
    ended = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert ended.returncode == 1
    assert fault in ended.stdout


def test_solvitaire_is_not_compared_under_rules_that_it_lacks(peer):
    ended = bench("--rules antic --solvitaire", peer("solved"))
    assert ended.returncode == 2
    assert "not antic" in ended.stderr
