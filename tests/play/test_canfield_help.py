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
from functools import reduce
from itertools import count
from pathlib import Path
from random import Random

import pytest

from cardproof import Verdict, advise, solve
from cardproof.canfield import PRESETS, Rules, State, View, deal, dumps
from cardproof.canfield.rules import rule_fields
from cardproof.player.grade import grade_of
from cardproof.playing.canfield import advice
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.words import card_name, gain

VERDICTS = Path(__file__).parents[1] / "data" / "verdicts.csv"


def first_lost_deal():
    with VERDICTS.open() as file:
        return next(
            (int(row["seed"]), int(row["most_foundation_cards"]))
            for row in csv.DictReader(file)
            if (row["rules"], row["verdict"]) == ("solvitaire", "unwinnable")
            and 5 < int(row["most_foundation_cards"] or 0) < 12
        )


def follow_hints(player, key):
    player.press(key)
    for _ in range(300):
        if player.hint is None:
            return player
        player.press("enter")
    raise AssertionError("the hints never end")


def keys_named(text):
    named = re.search(r"Press (.*?), or Enter", text)[1].lower().replace("↑", "up")
    runs = re.findall(r"(\S+)(?: x([0-9]+))?", named)
    return [key for key, times in runs for _ in range(int(times or 1))]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "label", "grounds"),
    [("?", "Fair hint:", "chance to win is"), ("p", "All-seeing hint:", "sees the hidden cards")],
)
def test_the_keys_that_a_hint_names_play_it(canfield, key, label, grounds):
    player = canfield(1, "antic").press(*["space"] * 13)
    for _ in range(12):
        text, before = player.press(key).text, player.game.moves
        assert label in text and grounds in text and "Assisted" in text
        hinted = player.hint.step
        assert player.press(*keys_named(text)).game.moves == before + hinted


def test_a_hint_deals_through_to_its_card_and_is_undone_as_one(canfield):
    player = canfield(1, "antic").press("p")
    while len(player.hint.step) < 3:
        player.press("enter")
    before, step = player.game.moves, player.hint.step
    until = f"deal until {card_name(step[-1].card)} shows"
    assert until in player.text
    assert player.press("enter").game.moves == before + step
    assert player.press("u").game.moves == before
    assert until in player.press("p").press("space").text
    assert player.click("or Enter").game.moves == before + step


@pytest.mark.parametrize(
    ("key", "rules"),
    [("p", "antic"), ("?", "antic"), pytest.param("p", "solvitaire", marks=pytest.mark.slow)],
)
def test_following_hints_ends_with_no_position_met_twice(canfield, key, rules):
    player = follow_hints(canfield(1, rules), key).watch_the_finish()
    if key == "p" or player.game.state.is_won:
        assert "This game +$450 (assisted)" in player.text
    else:
        assert "Fair hint: stop here" in player.text
    games = [Game.dealt(player.game.deal)]
    for move in player.game.moves:
        games.append(games[-1].after([move]))
    assert len({game.view for game in games}) == len(games)


def test_fair_hints_are_the_same_wherever_the_unseen_cards_lie(canfield):
    start, screens = deal(seed=2), []
    for seed in range(2):
        reserve = [*Random(seed).sample(start.reserve[:-1], 12), start.reserve[-1]]
        piles = {name: getattr(start, name) for name in ("foundations", "tableau", "stock")}
        player = canfield(deal=Deal("file", "a", State(reserve=reserve, **piles)))
        player.press(*["space"] * 13, "?")
        screens.append([player.game.state, player.lines])
        player.press("escape").close()
    (one, first), (other, second) = screens
    assert one != other
    assert first[19:] == second[19:]
    assert "Fair hint:" in first[19]


def test_a_fair_hint_forgets_what_was_seen_by_moves_taken_back(canfield, monkeypatch):
    asked = []
    monkeypatch.setattr(advice, "advise", lambda view: asked.append(view) or advise(view))
    start, player = deal(seed=1), canfield(1, "antic")
    text = player.press(*["space"] * 13, "?").text
    due = advise(asked[0])
    assert f"win is {due.win_chance:.0%}; expect about {gain(round(due.expected_net))}." in text
    player.press("o", "y", "?")
    assert asked == [View.of(start, ["deal"] * 12 + ["redeal"]), View.of(start)]


def test_fair_hints_say_when_to_stop(canfield):
    player = follow_hints(canfield(first_lost_deal()[0], "solvitaire"), "?")
    assert "Fair hint: stop here" in player.text


def test_an_early_enter_neither_plays_nor_cancels_a_hint(canfield, monkeypatch):
    go = threading.Event()
    monkeypatch.setattr(advice, "advise", lambda view: go.wait(20) and advise(view))
    player = canfield(1, "antic").press("?", "enter", wait=False)
    go.set()
    assert "Fair hint:" in player.press().text
    assert player.game.moves == ()


def test_a_plan_leaves_out_a_loop_in_the_solvers_line():
    start = deal(seed=1, rules="pysol")
    moves, state = [], start
    for move in (result := solve(start)).moves:
        moves += [*there_and_back(state), move]
        state = state.apply(move)
    assert len(moves) > len(result.moves)
    plan = advice.Plan.along(start, replace(result, moves=tuple(moves)))
    state = start
    for _ in result.moves:
        state = reduce(State.apply, plan.next_step.get(state, ()), state)
    assert state.is_won


def there_and_back(state):
    for move in state.legal_moves():
        for back in (after := state.apply(move)).legal_moves():
            if move.card and after.apply(back) == state:
                return [move, back]
    return []


def test_it_says_that_a_game_can_be_won(canfield):
    text = canfield(1, "antic").press("w").text
    assert "Yes, this can still be won, says the solver, which sees the hidden cards." in text
    assert "Assisted" in text


def test_hints_in_a_lost_game_lead_to_the_best_payout_and_stop(canfield):
    seed, most = first_lost_deal()
    player = canfield(seed, "solvitaire").press("w")
    assert "No, this cannot be won" in player.text
    follow_hints(player, "p")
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
    assert "could not decide in time" in player.press("p").text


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


def review(command):
    launch = [sys.executable, "-c", "from cardproof.cli.main import *; canfield_solve()"]
    run = subprocess.run([*launch, *shlex.split(command)[1:], "--json"], capture_output=True)
    assert run.stderr == b""
    return json.loads(run.stdout)


@pytest.mark.slow
@pytest.mark.parametrize(
    "source",
    [
        Deal.of_pysol("ms7", Rules(draw=1, autofill=True)),
        Deal("file", "gone.txt", deal(seed=1, rules=Rules(groups="any")).apply("deal")),
        Deal.of_pysol("3", PRESETS["storehouse"]),
        Deal.of_pysol("3", Rules(passes=2, build="suit", piles=3, fixed_base=13, draw=1)),
    ],
    ids=["pysol", "file", "newer preset", "newer rules"],
)
def test_a_game_with_no_seed_is_exported_with_its_cards_and_rules(canfield, source):
    player = canfield(deal=source).press("space", "space", "x")
    (command,) = player.app.controller.exports
    report = review(f"{command} --time-limit 0.2")
    assert report["rule_fields"] == rule_fields(player.game.rules)
    assert report["position"] == json.loads(dumps(player.game.state))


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
    report = review(command)
    assert report["rule_fields"] == rule_fields(player.game.rules)
    assert report["verdict"] == solve(player.game.state).verdict
    assert Path("canfield-1-moves.txt").read_text().splitlines()[1:] == ["JH>F", "deal"]


def test_an_export_replaces_no_file(canfield):
    Path("canfield-1-moves.txt").write_text("mine")
    assert "canfield-1-moves-2.txt" in canfield(1, "antic").press("escape", "x").text
    assert Path("canfield-1-moves.txt").read_text() == "mine"


@pytest.mark.parametrize("wanted", ["easy", "medium", "hard", "impossible"])
def test_a_deal_of_the_wanted_grade_is_played(canfield, monkeypatch, wanted):
    monkeypatch.setattr(advice, "random_seed", count(1).__next__)
    player = canfield(None, "solvitaire", grade=wanted).press()
    assert f"This deal is {wanted}" in player.text and player.game.assisted
    assert grade_of(player.game.state, 60, 512) == wanted


def test_the_review_is_one_key_away_and_playing_on_counts_as_assisted(canfield):
    player = canfield(5, "casino").press("l", *["space"] * 7, "escape", "v")
    assert "you made 1 mistake" in player.text and "Your chance to win was" in player.text
    assert "It passes over K♥" in player.press("enter").text and "Better: K♥ up" in player.text
    assert player.press("enter", "b").game.assisted
