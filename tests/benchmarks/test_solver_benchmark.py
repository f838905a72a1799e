import csv
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import click
import pytest

from cardproof.canfield.rules import FIELD_VALUES
from cardproof.cli.options import rule_options
from support.rule_sets import ORIGINAL_RULES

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
    rows = rows_of(tmp_path / "rows.csv")
    assert [(row["seed"], row["verdict"]) for row in rows] == [
        ("13", "unwinnable"),
        ("14", "unwinnable"),
    ]
    assert list(rows[0])[:5] == ["seed", "verdict", "seconds", "states", "method"]


def test_the_ratio_counts_both_of_solvitaires_searches(peer, tmp_path):
    ended = bench("--seeds 1-2 --solvitaire", peer("solved"), "--csv", tmp_path / "rows.csv")
    assert ended.returncode == 0
    assert "total 2.500 s" in ended.stdout
    rows = rows_of(tmp_path / "rows.csv")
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


def rows_of(path):
    return list(csv.DictReader(path.read_text().splitlines()))


def test_a_sweep_covers_96_rule_sets_and_names_the_worst_by_flags_that_choose_them(tmp_path):
    ended = bench("--sweep --seeds 3-4 --time-limit 0.002 --csv", tmp_path / "rows.csv")
    rows = rows_of(tmp_path / "rows.csv")
    assert ended.returncode == 0 and len(rows) == 192
    assert {chosen_by(row["rules"]) for row in rows} == set(ORIGINAL_RULES)
    unknown = Counter(row["rules"] for row in rows if row["verdict"] == "unknown")
    assert f"{unknown.total() / 192:.2%} of 192 deals" in ended.stdout
    named = re.findall(r"^ +(\d+) +[\d.]+ s +[34]  (--.*)$", ended.stdout, re.MULTILINE)
    counts = [unknown[flags] for _, flags in named]
    assert counts == [int(count) for count, _ in named]
    assert counts == sorted([*unknown.values(), *[0] * 10], reverse=True)[:10]


def chosen_by(flags):
    choose = click.command()(rule_options(lambda rule_choice: rule_choice.resolve("solvitaire")))
    return choose.main(flags.split(), standalone_mode=False)


def test_a_sample_reaches_every_value_of_every_rule_and_its_flags_choose_it():
    program = (
        "from benchmarks.sweep import *; print(*map(as_flags, sampled_rules(200, 1)), sep='\\n')"
    )
    lines = subprocess.check_output([sys.executable, "-c", program], cwd=ROOT, text=True)
    sample = set(map(chosen_by, lines.splitlines()))
    assert len(sample) == 200
    for name, values in FIELD_VALUES.items():
        assert {getattr(rules, name) for rules in sample} == set(values)


@pytest.mark.parametrize("flags", ["--sweep --rules antic", "--sample 3 --draw 1"])
def test_a_sweep_refuses_other_rules(flags):
    ended = bench(flags)
    assert ended.returncode == 2 and "a sweep sets the rules" in ended.stderr


def test_another_installation_plays_the_same_deals_under_the_same_rules(tmp_path):
    flags = "--seeds 1-12 --rules solvitaire --passes 1 --best --time-limit 600 --against"
    ended = bench(flags, sys.executable, "--csv", tmp_path / "rows.csv")
    assert ended.returncode == 0 and "12 verdicts compared, 0 contradicted" in ended.stdout
    states = re.findall(r"states +(\S+)", ended.stdout)
    assert len(states) == 2 and states[0] == states[1]
    rows = rows_of(tmp_path / "rows.csv")
    ours, theirs = (sum(float(row[key]) for row in rows) for key in ("seconds", "other_seconds"))
    ratio = float(re.search(r" to cardproof: (\S+)", ended.stdout)[1])
    assert ratio == pytest.approx(theirs / ours, rel=0.01, abs=0.1)


def answering(verdict, cards, is_best):
    answer = {"verdict": verdict, "foundation_cards": cards, "best_proved": is_best}
    line = json.dumps(answer | {"states": 1, "seconds": 1, "backend": "compiled"})
    return f"""echo '{{"version": "9"}}'; while read -r _; do echo '{line}'; done"""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("script", "status", "report"),
    [
        (answering("winnable", 52, True), 1, "seed 13: unwinnable against winnable"),
        (answering("unwinnable", 1, True), 1, "cards against 1"),
        (answering("unknown", 50, False), 1, "cards against a line to 50"),
        (answering("unknown", 1, False), 0, "cardproof 9: 0 verdicts compared"),
        ("echo 'No module named cardproof' >&2", 2, "failed to start: No module named cardproof"),
        ("""echo '{"version": "9"}'""", 2, "failed on seed 13: it gave no answer"),
        ("echo hello", 2, "failed to start: it printed"),
    ],
    ids=["win", "payout", "line", "unknown", "missing", "dies", "nonsense"],
)
def test_another_installation_that_disagrees_or_fails_is_reported(tmp_path, script, status, report):
    python = tmp_path / "python"
    python.write_text(f"#!/bin/sh\n{script}\n")
    python.chmod(0o755)
    ended = bench("--seeds 13 --best --against", python)
    assert ended.returncode == status and report in ended.stdout + ended.stderr
