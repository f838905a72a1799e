"""The files in `tests/data/typed-files`, each through the command that its row names."""

import csv
import json
import re
from functools import reduce
from pathlib import Path

import pytest

from cardproof import canfield

FILES = Path(__file__).parents[1] / "data" / "typed-files"
ROWS = csv.DictReader((FILES / "expected.csv").read_text().splitlines())
COMMANDS = {row["file"]: row["command"] for row in ROWS}

SEED_1 = ("labels.txt", "own-board.txt", "names.txt", "numbered-dot.txt", "pandas-index.txt")
REVIEWS = {
    "own-steps.txt": (7, "losing_move", ""),
    "hash-numbers.txt": (7, "losing_move", ""),
    "empty-moves.txt": (0, "still_winnable", "warning: the move list holds no moves\n"),
    "deal-paren.txt": (4, "still_winnable", ""),
    "moves-title.txt": (1, "still_winnable", ""),
}
MESSAGES = {
    "solvitaire-printed.txt": (2, "run Solvitaire with --deal-only"),
    "exported-game.txt": (0, r"^warning: line 1 names other rules \(solvitaire\) .* \(antic\)"),
    "pysol-6-as-played.txt": (2, "still in the stock. PySolFC deals by itself.* add --auto-deal"),
}


@pytest.fixture
def run(shell):
    return lambda name, *more: shell(COMMANDS[name], FILES / name, *more)


def test_every_row_has_a_test():
    others = {"columns.csv", "steps-to-end.txt", "line-undoes-itself.json"}
    assert {*SEED_1, *REVIEWS, *MESSAGES, *others} == set(COMMANDS)


@pytest.mark.parametrize("name", SEED_1)
def test_the_deal_is_that_of_seed_1(run, name):
    assert run(name, "--json") == (0, canfield.dumps(canfield.deal(seed=1)), "")


def test_a_column_for_each_pile_is_the_deal_that_is_solved(run):
    report = run("columns.csv", "--json").json
    assert report["position"] == json.loads(canfield.dumps(canfield.deal(seed=1)))
    assert report["verdict"] == "winnable"


@pytest.mark.parametrize("name", REVIEWS)
def test_every_move_is_played(run, name):
    ended = run(name, "--json")
    after = ended.json["after"]
    assert (after["moves_played"], after["finding"], ended.err) == REVIEWS[name]
    assert after["first_lost"] == (7 if after["finding"] == "losing_move" else None)


@pytest.mark.parametrize("name", MESSAGES)
def test_one_line_says_what_to_do(run, name):
    status, _, err = run(name)
    assert (status, len(err.splitlines())) == (MESSAGES[name][0], 1)
    assert re.search(MESSAGES[name][1], err)


def test_steps_pasted_to_the_end_win(run):
    assert "You won." in run("steps-to-end.txt").out


def test_a_line_never_returns_to_a_position(run):
    positions = [canfield.load(FILES / "line-undoes-itself.json")]
    for move in run("line-undoes-itself.json", "--json").json["moves"]:
        positions.append(positions[-1].apply(move))
    assert len(set(positions)) == len(positions)
    assert positions[-1].is_won


def test_a_game_recorded_in_pysolfc_is_reviewed_with_auto_deal(run, shell):
    ended = run("pysol-6-as-played.txt", "--auto-deal", "--json")
    assert (ended.err, ended.json["after"]["moves_played"]) == ("", 4)
    assert "add --auto-deal" in shell("canfield-solve --pysol 6 --after -", stdin="deal").err
    assert not shell("canfield-solve --pysol 6 --no-auto-deal --after -", stdin="deal").err


@pytest.mark.parametrize("flag", ["", "--auto-deal"])
def test_pysol_steps_count_no_deals_and_the_json_has_them_all(shell, flag):
    text = shell("canfield-solve --pysol #6").out
    assert "PySolFC game 6\n" in text and " shows, " in text
    assert not re.search(r"(?m)^ *\d+\. .*deal(?! until)", text)
    ended = shell(f"canfield-solve --pysol 6 {flag} --after -", stdin=text)
    assert "You won." in ended.out and not ended.err
    moves = shell(f"canfield-solve --pysol 6 {flag} --json").json["moves"]
    assert reduce(canfield.State.apply, moves, canfield.deal(pysol=6)).is_won


def test_the_json_names_its_deal_and_holds_its_cards(shell):
    start = canfield.deal(seed=1)
    report = shell("canfield-solve --seed 1 --json --after -", stdin="JH>F").json
    assert report["deal"] == {"seed": 1}
    assert canfield.loads(json.dumps(report["after"]["start"])) == start
    assert canfield.loads(json.dumps(report)) == start.apply("JH>F")
    assert shell("canfield-solve --pysol #2-4 --json").json["deal"] == {"pysol": "24"}
