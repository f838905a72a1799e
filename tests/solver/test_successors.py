"""The exact game's moves are the engine's."""

from dataclasses import replace
from itertools import product

import pytest
from hypothesis import given

from cardproof import testing
from cardproof.solver.pairs.encoding import Encoding
from cardproof.solver.pairs.games import LayoutGame
from cardproof_proofs.theorems.solver.models.source import BitRules
from support.positions import any_position, position, sweeps
from support.rule_sets import ORIGINAL_RULES, original_rules
from support.searching import pairs_game
from support.successors import assert_kernel_agrees, assert_same_successors, decoded, essence


def test_every_rule_set_is_swept():
    assert len(set(ORIGINAL_RULES)) == 96


@given(testing.states(rules=original_rules))
def test_any_state_has_the_engines_successors(state):
    assert_kernel_agrees(state)


@sweeps(1)
def test_the_kernel_keeps_to_the_engine_along_its_own_lines(rng):
    for rules in ORIGINAL_RULES:
        state = any_position(rng, rules)
        encoding = Encoding(state)
        game = pairs_game(encoding, LayoutGame, plays_safe=False)
        here = encoding.start(game)
        assert essence(decoded(state, here)) == essence(state)
        for _ in range(4):
            assert_same_successors(state, game, here)
            here = rng.choice(game.moves_from(here) or [here])


@pytest.mark.parametrize("length", [14, 26, 27, 40])
@sweeps(3)
def test_piles_that_wrap(length, rng):
    """In a pile of 26, the bottom card fits the top one, but may not go there."""
    for groups in "any", "top-or-pile", "pile":
        rules = replace(rng.choice(ORIGINAL_RULES), groups=groups, build_on_base=True)
        while len((state := position(rng, rules, 51, longest=length)).tableau[0]) < length:
            pass
        assert_kernel_agrees(state)


@pytest.mark.parametrize(("draw", "redeals"), [*product((1, 3), (False, True))])
def test_the_places_in_reach_are_those_of_the_proved_rule(draw, redeals):
    games = BitRules("games", "packing", "../search/intrinsics")
    for size in range(35):
        for waste, index in product(range(size + 1), range(size)):
            is_in = games.places_in_reach(size, waste, draw, redeals) >> index & 1
            assert is_in == games.in_reach(index, size, waste, draw, redeals)
