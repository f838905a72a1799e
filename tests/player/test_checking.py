"""The solver's part in advice: samples, second opinions, short endings and the chance of a win."""

from collections import Counter
from dataclasses import replace
from statistics import fmean

import pytest

from cardproof import advise, solve
from cardproof.canfield import PRESETS, View, deal
from cardproof.canfield.state import after_moves, trusted_state
from cardproof.canfield.view import fits, layout_of
from cardproof.player import api
from cardproof.player.choosing import budget_for
from cardproof.player.encoding import kernel_steps, lay_out, layout_at
from cardproof.player.games import turns
from cardproof.player.kernel.board import Board
from cardproof.player.weights import shipped
from cardproof.player.worlds import Worlds
from cardproof.solver.pairs.trial import trial
from support.following import any_view, view_of
from support.positions import any_position, position, sweeps
from support.rule_sets import ORIGINAL_RULES, players_rules


def states_of(view, worlds):
    layouts = (worlds.filled(world, layout_of(view)) for world in range(len(worlds)))
    return [trusted_state(view.rules, layout) for layout in layouts]


def card_moves(moves):
    return sum(move.card is not None for move in moves)


def test_each_unseen_card_lies_as_often_in_each_place():
    view = View.of(deal(seed=1), ["deal"] * 12)
    states = states_of(view, Worlds(view, 36))
    assert all(fits(layout_of(view), state) for state in states) and len(set(states)) == 36
    for place in range(12):
        assert Counter(state.reserve[place] for state in states) == dict.fromkeys(view.unseen, 3)


@sweeps(200)
def test_the_board_and_the_engine_agree_after_any_move(rng):
    state = any_position(rng, players_rules(rng))
    view, board, moves = any_view(rng, state), Board(), []
    lay_out(view, board)
    while (legal := view.legal_moves()) and not view.turns_up(move := rng.choice(legal)):
        moves.append(move)
        view = view.apply(move)
        if move.card or move.kind == "redeal" or len(moves) > 5:
            break
    if moves and moves[-1].card:
        board.play(board.move_for(*kernel_steps(state, moves)))
        got, due = layout_at(view, board), layout_of(view)
        assert (got.foundations, got.redeals) == (due.foundations, due.redeals)
        assert (sorted(got.tableau), got.reserve) == (sorted(due.tableau), due.reserve)
        assert got.waste + got.stock[::-1] == due.waste + due.stock[::-1]


@sweeps(150)
def test_a_failed_trial_is_a_loss_and_a_line_is_legal(rng):
    state = position(rng, rng.choice(ORIGINAL_RULES), rng.randint(10, 28), longest=6)
    found = trial(state, 5000)
    if found.succeeds is False:
        assert solve(state).verdict == "unwinnable"
    elif found.succeeds:
        end = after_moves(state, found.moves())
        assert not end.reserve and end.tableau.count(()) >= 2


@pytest.mark.slow
def test_checked_lines_throw_away_fewer_winnable_orders():
    rules, network = PRESETS["solvitaire"], shipped("draw3-autofill")[0]
    checked = budget_for(rules, 1)
    gains = []
    for seed in range(1, 31):
        view = View.of(deal(seed=seed, rules=rules), ["deal"] * 12)
        states = states_of(view, Worlds(view, 36, seed=5))
        lines = [api.think(view, network, it)[0] for it in (checked, replace(checked, worlds=0))]
        if lines[0] != lines[1]:
            won = [sum(solve(after_moves(it, line)).net == 450 for it in states) for line in lines]
            gains.append(won[0] - won[1])
    assert len(gains) > 3 and fmean(gains) > 1


@pytest.mark.slow
def test_with_nothing_unseen_the_win_is_short():
    lengths = []
    for seed in range(1, 9):
        start = deal(seed=seed)
        for view, moves, advice in turns(start, lambda it: ((due := advise(it)).moves, due)):
            if moves and not view.unseen and advice.win_chance == 1:
                lengths.append((card_moves(moves), card_moves(solve(view.sample()).moves)))
    advised, plain = map(sum, zip(*lengths, strict=True))
    assert advised < 0.75 * plain and max(lengths)[0] < 200


@sweeps(40)
def test_with_nothing_unseen_the_chance_is_the_verdict(rng):
    state = position(rng, players_rules(rng), rng.randint(8, 22), longest=4)
    assert advise(view_of(state)).win_chance == (solve(state).verdict == "winnable")


def test_the_chance_at_the_deal_follows_the_rules():
    def chance(rules):
        return fmean(advise(View.of(deal(seed=it, rules=rules))).win_chance for it in range(20))

    assert chance("casino") < 0.02 < 0.4 < chance("solvitaire") < 0.75 < chance("antic") < 0.95
