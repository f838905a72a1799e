"""The files in `tests/data/typed-remarks`, each through the command that its row names."""

import csv
import re
from pathlib import Path

import pytest

FILES = Path(__file__).parents[1] / "data" / "typed-remarks"
ROWS = list(csv.DictReader((FILES / "expected.csv").read_text().splitlines()))


def rows(pattern):
    found = [row for row in ROWS if re.match(pattern, row["right result"])]
    return pytest.mark.parametrize("row", found, ids=lambda row: row["file"])


KINDS = SEED, SAME, MOVES, LOST, OTHER = (
    "(the view of )?seed",
    "the same as",
    r"deal|\w\w>",
    "unwinnable",
    "a warning",
)


def answer(shell, command, *arguments):
    status, out, err = ended = shell(command, *arguments, "--json")
    assert (status, err) == (0, ""), out
    return ended.json.get("position", ended.json)


def test_every_row_is_of_one_kind():
    assert len(ROWS) == 38
    assert all(sum(bool(re.match(it, row["right result"])) for it in KINDS) == 1 for row in ROWS)


@rows(SEED)
def test_the_file_is_its_seed(shell, row):
    by_seed = row["command"].replace("--file", "--seed"), row["right result"].split()[-1]
    assert answer(shell, row["command"], FILES / row["file"]) == answer(shell, *by_seed)


@rows(SAME)
def test_the_file_is_its_plain_twin(shell, row):
    twin = answer(shell, row["command"], FILES / row["right result"].split()[-1])
    assert answer(shell, row["command"], FILES / row["file"]) == twin


@rows(MOVES)
def test_every_move_is_played(shell, row, tmp_path):
    (plain := tmp_path / "plain.txt").write_text(row["right result"])
    typed, clean = (
        shell(row["command"], path, "--json", "--time-limit", "0.01")
        for path in (FILES / row["file"], plain)
    )
    assert (typed.json["position"], typed.err) == (clean.json["position"], "")
    assert typed.json["after"]["moves_played"] == len(row["right result"].split())


@rows(LOST)
def test_a_remark_does_not_turn_a_loss_into_a_win(shell, row):
    ended = shell(row["command"], FILES / row["file"], "--json")
    assert (ended.json["verdict"], ended.err) == ("unwinnable", "")


@rows(OTHER)
def test_a_file_of_another_game_says_so(shell, row):
    assert re.search(
        "^warning: line .* another game", shell(row["command"], FILES / row["file"]).err
    )


@pytest.mark.parametrize("rules", ["storehouse", "superior", "classic --passes 3"])
def test_a_printed_deal_names_its_rules(shell, rules):
    text = shell(f"cardproof deal --seed 12 --rules {rules}").out
    assert f"# Rules: {rules}\n" in text
    assert not shell(f"cardproof deal --rules {rules} --file -", stdin=text).err
    assert "line 2 names other rules" in shell("cardproof deal --file -", stdin=text).err


@pytest.mark.parametrize("name", ["CLASSIC", "canfield", "Demon", "hoyle"])
def test_other_names_for_classic(shell, name):
    assert "# Rules: classic\n" in shell(f"cardproof deal --seed 1 --rules {name}").out
