"""The proved replay against `State.apply`. Its theorem is about soundness; these add the rest."""

from contextlib import suppress

import pytest

from cardproof import canfield, solve
from cardproof.canfield.moves import ALL_MOVES, Move
from cardproof.canfield.state import after_moves
from cardproof.checker.line.api import replays
from cardproof.errors import IllegalMoveError
from cardproof.solver import api
from support.exploring import plain
from support.positions import any_position, sweeps
from support.rule_sets import any_rules


def walk(rng, state, length):
    moves = []
    while len(moves) < length and (legal := state.legal_moves()):
        moves.append(rng.choice(legal))
        state = state.apply(moves[-1])
    return moves, state


def cards_after(state, moves):
    with suppress(IllegalMoveError):
        return after_moves(state, moves).foundation_cards
    return None


@sweeps(4)
def test_it_accepts_just_the_legal_moves_after_any_line(rng):
    for _ in range(30):
        start = any_position(rng, any_rules(rng))
        moves, end = walk(rng, start, rng.randrange(40))
        counts = range(end.foundation_cards - 1, end.foundation_cards + 2)
        accepted = {
            (move, cards)
            for move in ALL_MOVES
            for cards in counts
            if replays(start, [*moves, move], cards)
        }
        assert accepted == {(move, end.apply(move).foundation_cards) for move in end.legal_moves()}


@sweeps(2)
def test_compiled_or_not_it_agrees_with_the_engine_on_a_spoilt_line(rng):
    for _ in range(20):
        start = any_position(rng, any_rules(rng))
        moves, end = walk(rng, start, 30)
        if moves and rng.random() < 0.7:
            moves[rng.randrange(len(moves))] = rng.choice(ALL_MOVES)
        holds = cards_after(start, moves) == end.foundation_cards
        for replay in replays, plain("line.api").replays:
            assert replay(start, moves, end.foundation_cards) is holds


def test_a_very_long_line_needs_no_deep_calls():
    start = canfield.deal(seed=1)
    moves = [*[Move.parse("deal")] * 12, Move.parse("redeal")] * 20_000
    assert replays(start, moves, 1)


@pytest.mark.parametrize(
    ("spoil", "cause"), [(slice(1, None), "illegal move"), (slice(-1), "does not do what")]
)
def test_the_solver_gives_no_verdict_on_a_wrong_line(monkeypatch, spoil, cause):
    moves = api.PairsSearches.moves
    monkeypatch.setattr(api.PairsSearches, "moves", lambda *given: moves(*given)[spoil])
    with pytest.raises(RuntimeError, match=cause):
        solve(canfield.deal(seed=2, rules="solvitaire"))
