"""The player's kernel against the engine, and compiled against uncompiled."""

import math
import os
import pickle
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path
from random import Random

import pytest

import cardproof
from cardproof import advise
from cardproof.canfield import View, deal
from cardproof.canfield.rules import without_take_back
from cardproof.player.encoding import engine_moves, lay_out
from cardproof.player.greedy import greedy_moves
from cardproof.player.kernel import planner
from cardproof.player.kernel.board import Board
from cardproof.player.kernel.features import MOST_ROWS, Features
from cardproof.player.kernel.network import LOGIT, MOST_LOG_ODDS, UNITS, WHOLE
from cardproof.player.scopes import family_of
from cardproof.player.weights import shipped
from support.following import any_view, many_rules, view_of
from support.positions import any_position, position, sweeps

MODULES = "board", "features", "learner", "network", "planner", "tree"

_ADVISE_ALL = f"""
import importlib, pickle, sys, warnings
from cardproof import advise
from cardproof.player.greedy import greedy_moves
with warnings.catch_warnings(record=True) as caught:
    warnings.simplefilter("always")
    answers = [(advise(view), greedy_moves(view)) for view in pickle.load(sys.stdin.buffer)]
modules = {{name: importlib.import_module("cardproof.player.kernel." + name) for name in {MODULES}}}
constants = {{
    (name, key): value
    for name, module in modules.items()
    for key, value in vars(module).items()
    if key.isupper() and type(value) is int
}}
pickle.dump((answers, constants, [str(w.message) for w in caught]), sys.stdout.buffer)
"""


def board_of(view):
    board = Board()
    lay_out(view, board)
    return board


def after_dealing(state):
    """Every state that deals and redeals alone lead to."""
    found = []
    while state not in found:
        found.append(state)
        stock_moves = [move for move in state.legal_moves() if move.card is None]
        state = state.apply(stock_moves[0]) if stock_moves else state
    return found


@pytest.mark.slow
@sweeps(2)
def test_the_boards_moves_lead_where_the_engines_do(rng):
    for rules in map(without_take_back, many_rules(rng)):
        state = any_position(rng, rules)
        view = view_of(state)
        board, results = board_of(view), set()
        for move in board.list_moves():
            board = board_of(view)
            after = state
            for each in engine_moves(view, [board.step_of(move)]):
                after = after.apply(each)
            board.play(move)
            assert board.piles == board_of(view_of(after)).piles
            assert board.position()[:6] == board_of(view_of(after)).position()[:6]
            assert board.position()[-1] == board_of(view_of(after)).position()[-1]
            assert board.spare == board_of(view_of(after)).spare
            results.add((after.foundations, frozenset(after.tableau)))
        # The board moves part of a pile only to free a card, and in suit it passes no safe card.
        if rules.groups != "any" and (rules.build, rules.draw) != ("suit", 1):
            plays = [
                dealt.apply(move)
                for dealt in after_dealing(state)
                for move in dealt.legal_moves()
                if move.card
            ]
            assert results == {(after.foundations, frozenset(after.tableau)) for after in plays}


@sweeps(10)
def test_every_row_is_inside_the_table(rng):
    for rules in many_rules(rng):
        state = any_position(rng, rules)
        unseen = () if rules.open_reserve else set(state.reserve[:-1])
        view = view_of(state, unseen) if rules.passes is None else any_view(rng, state)
        features = Features(board_of(view))
        size, rows = features.describe(), len(shipped(family_of(rules))[0].table) // UNITS
        assert size < MOST_ROWS and features.start == rows
        assert all(0 <= row < rows for row in features.rows[:size])


def test_the_table_of_shares_is_the_logistic_function():
    network, _ = shipped("draw3-redeals")
    for log_odds in range(-MOST_LOG_ODDS, MOST_LOG_ODDS + 1):
        assert abs(network.share(log_odds) - WHOLE / (1 + math.exp(-log_odds / LOGIT))) <= 1


@pytest.mark.slow
@pytest.mark.skipif(planner.__file__.endswith(".py"), reason="there is no compiled kernel")
def test_compiled_and_uncompiled_give_the_same_advice(tmp_path):
    rng = Random(2)
    states = [
        position(rng, rules, rng.randint(12, 30)) for rules in rng.sample(many_rules(rng), 10)
    ]
    views = [any_view(rng, state) for state in states]
    views += [View.of(deal(seed=1)), View.of(deal(seed=2, rules="solvitaire"), ["deal"] * 12)]
    binaries = shutil.ignore_patterns("*.so", "*.pyd")
    shutil.copytree(Path(cardproof.__file__).parent, tmp_path / "cardproof", ignore=binaries)
    output = subprocess.check_output(
        [sys.executable, "-c", _ADVISE_ALL],
        input=pickle.dumps(views),
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
    )
    answers, constants, (warning,) = pickle.loads(output)
    assert "not compiled" in warning
    assert answers == [(advise(view), greedy_moves(view)) for view in views]
    compiled = {
        (name, key): value
        for name in MODULES
        for key, value in vars(import_module(f"cardproof.player.kernel.{name}")).items()
        if key.isupper() and type(value) is int
    }
    assert len(compiled) > 40 and compiled.items() <= constants.items()
