"""`--after` and `batch` give the fair review."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof import canfield, review

GAMES = Path(__file__).parents[1] / "data" / "games"
CASINO = f"canfield-solve --seed 5 --rules casino --after {GAMES / 'casino-5-costly-deal.txt'}"
UNLUCKY = f"canfield-solve --seed 7 --rules solvitaire --after {GAMES / 'solvitaire-7-unlucky.txt'}"
COSTLY = ["QS>F", *["deal"] * 7]


def words(ended):
    return " ".join(ended.out.split())


def test_the_report_tells_a_mistake_from_bad_luck(shell):
    assert "Move 7, 7C>T2 (line 1), lost the game, by bad luck." in words(shell(UNLUCKY))
    text = words(shell(CASINO))
    assert "Move 8, deal (line 1), was a mistake worth about $" in text and "to blame" not in text


def test_the_json_and_batch_have_what_the_function_gives(shell):
    found = review(canfield.deal(seed=5, rules="casino"), COSTLY, fair=True)
    request = {"seed": 5, "rules": "casino", "moves": COSTLY, "review": True}
    for ended in shell(f"{CASINO} --json"), shell("cardproof batch", stdin=json.dumps(request)):
        (note,), (due,) = ended.json["after"]["notes"], found.notes
        assert ended.json["after"]["chances"] == list(found.chances)
        assert (note["number"], note["move"], note["kind"]) == (8, "deal", "mistake")
        assert (note["cost"], note["better"]) == (due.cost, list(map(str, due.better)))
    plain = shell("cardproof batch", stdin=json.dumps(request | {"fair": False}))
    assert "notes" not in plain.json["after"] | shell(f"{CASINO} --json --no-fair").json["after"]


@pytest.mark.parametrize("line", [CASINO, UNLUCKY], ids=["mistake", "bad luck"])
def test_a_fair_report_reads_back_as_its_line_and_its_board(shell, tmp_path, line):
    report, rules = tmp_path / "report", line.split()[4]
    report.write_text(shell(line).out, encoding="utf-8")
    ended = shell(f"canfield-solve --rules {rules} --file {report} --after {report} --json")
    assert not ended.err
    assert ended.json["after"]["moves_played"] == len(shell(f"{line} --json").json["moves"])


def test_the_page_has_the_graph_and_each_note_beside_its_better_move(shell):
    page = shell(f"{CASINO} --html -").out
    (points,) = re.findall(r'<polyline points="([^"]*)"', page.partition('id="graph"')[2])[:1]
    assert len(points.split()) == len(COSTLY) + 1
    assert "✗ Move 8 was a mistake:" in page and "✓ This was better:</strong> K♥&gt;F" in page


def test_the_graph_is_drawn_in_an_encoding_that_has_no_bars():
    words = [Path(sys.executable).with_name("canfield-solve"), *CASINO.split()[1:]]
    printed = subprocess.check_output(words, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert re.search(rb"^ +[-_=#]{9}$", printed, re.MULTILINE)


def test_the_flags_of_a_review_need_one(shell):
    assert "no use for --sees" in shell("canfield-solve --seed 1 --sees top").err
