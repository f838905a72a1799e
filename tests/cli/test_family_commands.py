"""What the commands print under the relatives' rules is read back by the commands."""

from pathlib import Path

import pytest

from cardproof import canfield

WINS = {
    "storehouse": "--seed 1 --rules storehouse",
    "storehouse in PySolFC": "--pysol 2 --rules storehouse",
    "superior": "--seed 1 --rules superior",
    "the longest stock": "--seed 1 --build any --piles 3 --reserve-size 10 --draw 1 --passes 4",
    "the largest reserve": "--seed 1 --build any --reserve-size 15 --fixed-base K --draw 1",
}


@pytest.fixture(autouse=True)
def in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("deal", WINS.values(), ids=WINS)
def test_a_printed_win_is_a_move_list_that_wins(shell, deal):
    Path("report.txt").write_text(shell(f"canfield-solve {deal} --boards").out)
    ended = shell(f"canfield-solve {deal} --after report.txt")
    assert "You won." in ended.out and not ended.err


def test_the_position_after_a_redeal_keeps_its_pass_in_both_reports(shell):
    Path("moves.txt").write_text("deal x31, redeal, deal")
    for form in "", "--json":
        ended = shell(f"canfield-solve --seed 1 --rules storehouse --after moves.txt {form}")
        state = canfield.loads(ended.out, rules="storehouse")
        assert (state.redeals, len(state.waste)) == (1, 1)


def test_a_review_finds_the_move_that_lost(shell):
    Path("moves.txt").write_text("deal x31, redeal, deal x31, redeal")
    ended = shell("canfield-solve --seed 1 --rules storehouse --after moves.txt --no-fair")
    assert "lost the game. This keeps the win" in " ".join(ended.out.split())
