"""Asking again after every move, as a hint key does, never leads round in a circle."""

from array import array
from collections import Counter
from random import Random

import pytest

from cardproof import solve
from cardproof.canfield import Rules, View, deal
from cardproof.player import api, steadiness
from cardproof.player.choosing import Budget, Round
from cardproof.player.greedy import greedy_moves
from cardproof.player.kernel.features import ROWS
from cardproof.player.kernel.network import UNITS, WIN, Network
from support.following import any_view, fair_moves, followed, many_rules, view_of
from support.positions import position, sweeps

ROOMY_RULES = [Rules(), Rules(groups="any"), Rules(draw=1, passes=1)]


@pytest.fixture(scope="module")
def fickle_moves():
    """A player of random tastes and short sight, who would often change its mind."""
    rng = Random(0)
    table = array("h", (rng.randint(-150, 150) for _ in range(ROWS * UNITS)))
    network = Network(table, [50, -50] * (UNITS // 2), 0)
    return lambda view: api.think(view, network, Budget(40, (Round(2, WIN, 5),), 300))[0]


def follow_each_move(player, rng):
    state = position(rng, rng.choice(ROOMY_RULES), rng.randint(14, 40), longest=rng.randint(2, 12))
    followed(player, state, View.of(state), moves_taken=1)


@pytest.mark.parametrize("player", [fair_moves, greedy_moves])
@sweeps(25)
def test_any_game_comes_to_an_end(player, rng):
    state = position(rng, rng.choice(many_rules(rng)), rng.randint(10, 40), longest=6)
    followed(player, state, any_view(rng, state), moves_taken=1)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["antic", "antic-draw1", "solvitaire", "rainfall", "rainbow"])
def test_a_whole_deal_comes_to_an_end(rules):
    start = deal(seed=4, rules=rules)
    followed(fair_moves, start, View.of(start), moves_taken=1)


@sweeps(25)
def test_a_known_win_is_not_lost_on_the_way(rng):
    state = position(rng, rng.choice(ROOMY_RULES), rng.randint(10, 24), longest=8)
    last = followed(fair_moves, state, view_of(state), moves_taken=1)
    assert last.net == solve(state, best=True).net


@pytest.mark.slow
@pytest.mark.parametrize(("few", "exits"), [(128, 48), (3, 2)], ids=["as shipped", "hard pressed"])
def test_even_a_fickle_player_comes_to_an_end(fickle_moves, monkeypatch, few, exits):
    calls = Counter()
    monkeypatch.setattr(steadiness, "_FEW_LAYOUTS", few)
    monkeypatch.setattr(steadiness, "_ENOUGH_EXITS", exits)
    for name in "_among_few", "_among_many":

        def counted(*arguments, name=name, rule=getattr(steadiness, name)):  # noqa: B008
            calls[name] += 1
            return rule(*arguments)

        monkeypatch.setattr(steadiness, name, counted)
    for seed in range(150):
        follow_each_move(fickle_moves, Random(seed))
    assert calls["_among_few"] and calls["_among_many"]


def test_without_the_rule_for_shuffles_it_goes_round(fickle_moves, monkeypatch):
    monkeypatch.setattr(api, "steady_line", lambda chooser, start: chooser.best([start]))
    with pytest.raises(AssertionError, match="round in a circle"):
        for seed in range(150):
            follow_each_move(fickle_moves, Random(seed))
