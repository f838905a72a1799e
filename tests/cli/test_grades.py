"""`cardproof deal --grade`."""

from dataclasses import replace

import pytest

from cardproof import canfield, solve
from cardproof.player import grade
from cardproof.player.games import play_game

LINE = "cardproof deal --rules solvitaire --grade"


def deal(seed):
    return canfield.deal(seed=seed, rules="solvitaire")


def due(state):
    if play_game(state, "greedy").is_won:
        return "easy"
    if play_game(state, "fair").is_won:
        return "medium"
    return "hard" if solve(state).verdict == "winnable" else "impossible"


@pytest.mark.slow
def test_each_grade_goes_to_the_deals_that_it_describes(shell):
    unmet = {"easy", "medium", "hard", "impossible"}
    for seed in range(1, 100):
        if (expected := due(deal(seed))) in unmet:
            assert shell(LINE, "--json", "--seed", seed).json["grade"] == expected
            unmet.remove(expected)
        if not unmet:
            break
    assert not unmet


@pytest.mark.parametrize("rules", ["superior", "rainfall", "rainbow"])
def test_the_relatives_are_graded_too(shell, rules):
    def is_medium(seed):
        start = canfield.deal(seed=seed, rules=rules)
        return not play_game(start, "greedy").is_won and play_game(start).is_won

    seed = next(filter(is_medium, range(1, 500)))
    assert (
        shell(f"cardproof deal --rules {rules} --seed {seed} --grade --json").json["grade"]
        == "medium"
    )


def test_a_limit_gives_unknown(shell):
    ended = shell(f"{LINE} --seed 399 --time-limit 0.000001 --json")
    assert (ended.status, ended.json["grade"]) == (0, "unknown")


def test_a_win_that_the_moves_do_not_reach_counts_for_nothing(shell, monkeypatch):
    def boast(start, player):
        return replace(play_game(start, player), foundation_cards=52)

    monkeypatch.setattr(grade, "play_game", boast)
    assert shell(f"{LINE} --seed 5 --json").json["grade"] == "impossible"


@pytest.mark.parametrize("form", ["", "--json"])
def test_a_graded_deal_reads_back(shell, form):
    printed = shell(f"{LINE} --seed 5 {form}").out
    assert "impossible" in printed
    assert canfield.loads(printed, rules="solvitaire") == deal(5)


def test_limits_need_a_grade(shell):
    ended = shell("cardproof deal --seed 1 --time-limit 5")
    assert (ended.status, "--time-limit" in ended.err) == (2, True)


def test_many_deals_are_printed_with_their_grades(shell):
    lines = shell(f"{LINE} --seeds 4-5 --json").out.splitlines()
    assert [canfield.loads(line, rules="solvitaire") for line in lines] == [deal(4), deal(5)]
    assert '"seed": 5, "grade": "impossible"' in lines[1]
    assert shell(f"{LINE} --seeds 4-5").out.count("# Grade:") == 2
    assert "give no --seed" in shell(f"{LINE} --seeds 4-5 --seed 1").err
