"""Hints, "can this still be won?", winnable deals and the export."""

import csv
import json
import re
import shlex
import subprocess
import sys
import threading
import time
from dataclasses import replace
from itertools import count
from pathlib import Path

import pytest

from cardproof import Verdict, solve
from cardproof.canfield import Move, deal
from cardproof.canfield.rules import rule_fields
from cardproof.play.canfield import advice

VERDICTS = Path(__file__).parents[1] / "data" / "verdicts.csv"


def first_lost_deal():
    with VERDICTS.open() as file:
        return next(
            (int(row["seed"]), int(row["most_foundation_cards"]))
            for row in csv.DictReader(file)
            if (row["rules"], row["verdict"]) == ("solvitaire", "unwinnable")
            and 5 < int(row["most_foundation_cards"] or 0) < 12
        )


def follow_hints(player):
    for _ in range(100):
        if player.press("?").app.controller.hint is None:
            return player
        player.press(*["enter", "?"] * 40, "enter")
    raise AssertionError("the hints never end")


def test_the_keys_that_a_hint_names_play_it(canfield):
    player = canfield(1, "antic")
    for _ in range(6):
        text = player.press("?").text
        assert "sees the hidden cards" in text
        assert "Assisted" in text
        hinted = player.app.controller.hint
        keys = re.search(r"Press (.*?), or Enter", text)[1].lower().replace("↑", "up").split()
        assert player.press(*keys).game.moves[-1] == hinted


@pytest.mark.parametrize("rules", ["antic", pytest.param("solvitaire", marks=pytest.mark.slow)])
def test_following_hints_wins_with_no_position_met_twice(canfield, rules):
    player = follow_hints(canfield(1, rules))
    assert "This game +$450 (assisted)" in player.text
    states = [deal(seed=1, rules=rules)]
    for move in player.game.moves:
        states.append(states[-1].apply(move))
    assert len(set(states)) == len(states)


def test_a_plan_leaves_out_a_loop_in_the_solvers_line():
    start = deal(seed=1)
    result = solve(start)
    round_the_stock = (*[Move.parse("deal")] * 12, Move.parse("redeal"))
    plan = advice.Plan.along(start, replace(result, moves=round_the_stock + result.moves))
    state = start
    for _ in result.moves:
        state = state if state.is_won else state.apply(plan.next_move[state])
    assert state.is_won


def test_it_says_that_a_game_can_be_won(canfield):
    text = canfield(1, "antic").press("w").text
    assert "Yes, this can still be won, says the solver, which sees the hidden cards." in text
    assert "Assisted" in text


def test_hints_in_a_lost_game_lead_to_the_best_payout_and_stop(canfield):
    seed, most = first_lost_deal()
    player = canfield(seed, "solvitaire").press("w")
    assert "No, this cannot be won" in player.text
    follow_hints(player)
    assert player.game.state.foundation_cards == most
    assert "No more cards can reach the foundations" in player.text


def test_an_undecided_search_is_not_taken_for_a_loss(canfield, monkeypatch):
    undecided = replace(
        solve(deal(seed=1)),
        verdict=Verdict.UNKNOWN,
        moves=(),
        foundation_cards=1,
        best_proved=False,
    )
    monkeypatch.setattr(advice, "solve", lambda *_, **__: undecided)
    player = canfield(1, "antic")
    assert "could not decide in time" in player.press("w").text
    assert "could not decide in time" in player.press("?").text


@pytest.mark.parametrize("key", ["space", "escape", "q"])
def test_a_key_is_heard_during_a_search_and_stops_it(canfield, monkeypatch, key):
    started, stopped = threading.Event(), threading.Event()

    def endless(state, *, progress, **_):
        started.set()
        try:
            for _ in range(3000):
                progress(0, 0.0)
                time.sleep(0.01)
        except Exception:
            stopped.set()
            raise

    monkeypatch.setattr(advice, "solve", endless)
    player = canfield(1, "antic").press("w", wait=False)
    assert "The solver is thinking" in player.text
    assert started.wait(20)
    player.press(key, wait=False).close()
    assert stopped.is_set()
    assert not player.game.assisted
    assert player.app.controller.store.record.games == 0


@pytest.mark.parametrize(
    ("options", "keys"),
    [({}, "k 3"), ({"rules": "pysol", "winnable": True}, ""), ({"rules": "antic"}, "escape k")],
)
def test_a_known_winnable_deal_can_be_won(canfield, monkeypatch, options, keys):
    monkeypatch.setattr(advice, "random_seed", count(1).__next__)
    player = canfield(**options).press(*keys.split())
    assert "sees the hidden cards, can win this" in player.text
    assert player.game.assisted
    assert solve(player.game.state).verdict is Verdict.WINNABLE


def test_a_losing_deal_is_passed_over(monkeypatch):
    seeds = iter([first_lost_deal()[0], 1])
    monkeypatch.setattr(advice, "random_seed", lambda: next(seeds))
    rules = deal(seed=1, rules="solvitaire").rules
    assert advice.find_winnable_deal(rules, lambda *_: None)[0] == 1


@pytest.mark.parametrize("custom", [False, True])
def test_the_export_runs_in_the_solver(canfield, custom):
    player = canfield(1, "pysol")
    if custom:
        player.press("escape", "c")
        player.app.controller.next_seed = 1
        player.press("1")
    player.press("f", "b", "space", "x")
    assert "canfield-solve --seed 1" in player.text
    (command,) = player.app.controller.exports
    launch = [sys.executable, "-c", "from cardproof.cli.main import *; canfield_solve()"]
    arguments = [*shlex.split(command)[1:], "--json"]
    report = json.loads(subprocess.check_output([*launch, *arguments]))
    assert report["rule_fields"] == rule_fields(player.game.rules)
    assert report["verdict"] == solve(player.game.state).verdict
    assert Path("canfield-1-moves.txt").read_text().splitlines()[1:] == ["JH>F", "deal"]


def test_an_export_replaces_no_file(canfield):
    Path("canfield-1-moves.txt").write_text("mine")
    assert "canfield-1-moves-2.txt" in canfield(1, "antic").press("escape", "x").text
    assert Path("canfield-1-moves.txt").read_text() == "mine"
