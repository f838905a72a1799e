"""The suits games against the engine, one position at a time."""

from contextlib import suppress
from dataclasses import replace

import pytest

from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.solver.limits import Allowance
from cardproof.solver.search.levels import Foresight, Levels
from cardproof.solver.suits import packing
from cardproof.solver.suits.encoding import Encoding
from cardproof.solver.suits.games import CountedGame, ExactGame, TwinCountedGame
from support.positions import any_position, position, sweeps
from support.rule_sets import any_rules
from support.searching import TooLarge, solve_within


def after_dealing(state):
    """Each position that deals and redeals alone lead to, the earliest first."""
    seen = [state]
    while moves := {DEAL, REDEAL}.intersection(seen[-1].legal_moves()):
        if (later := seen[-1].apply(*moves)) in seen:
            break
        seen.append(later)
    return seen


def cards_and_waste(state):
    built, low, high, _ = Encoding(state).start
    return built, low, high, len(state.waste), state.redeals


@sweeps(150)
def test_the_exact_game_has_the_engines_moves(rng):
    state = any_position(rng, any_rules(rng))
    real, taken = set(), set()
    for dealt in after_dealing(state):
        top = dealt.waste[-1:]
        for move in dealt.legal_moves():
            is_first_chance = move.card not in taken if move.card in top else dealt is state
            if move.card is not None and is_first_chance:
                real.add(cards_and_waste(dealt.apply(move)))
        taken.update(top)
    encoding = Encoding(state)
    found = [
        (*cards, packing.waste_size(details), packing.redeals_made(details))
        for *cards, details in encoding.game(ExactGame).moves_from(encoding.start)
    ]
    assert set(found) == real and len(found) == len(real)


@pytest.mark.parametrize(("build", "kind"), [("any", CountedGame), ("alternate", TwinCountedGame)])
@sweeps(1)
def test_counting_and_digging_refute_no_position_on_the_way_to_a_win(build, kind, rng):
    wins = 0
    for _ in range(90):
        rules = replace(any_rules(rng), take_back=False, build=build, passes=rng.choice((1, 1, 2)))
        state = position(rng, rules, rng.randint(15, 40))
        with suppress(TooLarge):
            result = solve_within(
                state, 20_000, without=["counting", "twin-counting", "rank-digging"]
            )
            wins += result.verdict == "winnable"
            for move in result.moves if result.verdict == "winnable" else ():
                game = Encoding(state).game(kind, digs=True)
                levels = Levels([game], Foresight(0, 0, 1 << 12), Allowance(60, 64, None))
                assert levels.finest(0).reaches_goal(game.start, 1000) is not False
                state = state.apply(move)
    assert wins >= 15
