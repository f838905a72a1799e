"""The relatives of Canfield. The recorded games were dealt and played by PySolFC 3.6.1."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, IllegalMoveError, Rank, testing
from cardproof.canfield import PRESETS, Move, Rules, State, View, deal
from cardproof.canfield.deals import seed_pack
from cardproof.canfield.moves import DEAL, REDEAL
from cardproof.canfield.state import after_moves
from cardproof.cards import PACK
from support.laid_out import text
from support.rule_sets import any_rules


def recorded(name):
    with open(Path(__file__).parents[1] / "data" / "family" / name) as file:
        games = [json.loads(line) for line in file]
    return [pytest.param(game, id=f"{game['game']} {game['number']}") for game in games]


@pytest.mark.parametrize("game", recorded("deals.jsonl"))
def test_a_game_number_gives_pysolfcs_deal_of_that_game(game):
    piles = {name: game[name] for name in ("foundations", "tableau", "reserve", "stock")}
    assert deal(pysol=game["number"], rules=game["game"]) == State(**piles, rules=game["game"])


@pytest.mark.parametrize("game", recorded("playouts.jsonl"))
def test_the_legal_moves_are_pysolfcs_at_every_step(game):
    state = deal(pysol=game["number"], rules=game["game"])
    for step in game["steps"]:
        assert sorted(map(str, state.legal_moves())) == sorted(step["legal"])
        if step["move"] is not None:
            state = state.apply(step["move"])


def dealt_out(state):
    return after_moves(state, [DEAL] * -(-len(state.stock) // state.rules.draw))


def test_a_pack_keeps_its_order_once_a_fixed_base_is_taken_out():
    state = deal(pack=PACK, rules="storehouse")
    assert [text(pile) for pile in state.foundations] == ["2C", "2H", "2S", "2D"]
    assert text(state.reserve) == "AC AH AS AD 3C 3H 3S 3D 4C 4H 4S 4D 5C"
    assert [text(pile) for pile in state.tableau] == ["5H", "5S", "5D", "6C"]
    assert (state.stock, state.net) == (PACK[:20:-1], -30)


def test_a_smaller_reserve_and_three_piles_leave_more_in_the_stock():
    state = deal(pack=PACK, rules="chameleon")
    assert (state.reserve, state.foundations[0]) == (PACK[:12], PACK[12:13])
    assert (state.tableau, state.stock) == (tuple(zip(PACK[13:16])), PACK[:15:-1])


@given(st.randoms().map(any_rules), st.integers(0, 2**32 - 1))
def test_a_seed_is_one_pack_under_any_rules_and_deals_a_valid_position(rules, seed):
    state = deal(seed=seed, rules=rules)
    assert state == deal(pack=seed_pack(seed), rules=rules) == replace(state)
    assert (len(state.reserve), len(state.tableau)) == (rules.reserve_size, rules.piles)


@pytest.mark.parametrize("passes", range(1, 10))
def test_the_stock_is_gone_through_as_often_as_the_rules_say(passes):
    state = dealt_out(deal(seed=1, rules=Rules(passes=passes)))
    for redeals in range(1, passes):
        state = dealt_out(state.apply("redeal"))
        assert state.redeals == redeals
    with pytest.raises(IllegalMoveError, match=f"allow (one pass|{passes} passes) through"):
        state.apply("redeal")


def test_redeals_tell_states_apart_only_where_passes_are_limited():
    for rules, is_same in ("antic", True), ("rainfall", False):
        start = deal(seed=1, rules=rules)
        assert (dealt_out(start).apply("redeal") == start) is is_same
        assert (replace(start, redeals=2) == start) is is_same


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        ("chameleon", "3S>T4", "the tableau has three piles"),
        ("chameleon", "4S>T1", "4H needs any three"),
        ("storehouse", "5C>T2", "5S needs 4S"),
    ],
)
def test_a_refusal_speaks_of_the_rules_in_force(rules, move, reason):
    state = deal(pack=PACK, rules=rules)
    with pytest.raises(IllegalMoveError, match=reason):
        state.apply(move)


@pytest.mark.parametrize(
    ("start", "changes", "cause"),
    [
        ("pysol", {"rules": "chameleon"}, "4 tableau piles where 3 are needed"),
        ("chameleon", {"rules": "rainbow"}, "3 tableau piles where 4 are needed"),
        ("pysol", {"rules": Rules(reserve_size=12)}, "the reserve has 13 cards; the most is 12"),
        ("pysol", {"rules": Rules(reserve_size=14)}, "have 34 cards; the most is 33"),
        ("pysol", {"rules": "storehouse"}, "base rank is four, but .* each two starts"),
        ("pysol", {"rules": Rules(fixed_base=4)}, "the clubs foundation is empty, but"),
        ("rainfall", {"redeals": 3}, "3 redeals have been made, but these rules allow 3 passes"),
        ("casino", {"redeals": 1}, "1 redeal has been made, but these rules allow one pass"),
        *(("rainfall", {"redeals": bad}, "a whole number") for bad in (-1, 1.0, True, "1", None)),
    ],
)
def test_a_position_that_its_rules_cannot_have_is_refused(start, changes, cause):
    with pytest.raises(CardproofError, match=cause):
        replace(deal(pack=PACK, rules=start), **changes)


def test_a_position_is_taken_under_other_rules():
    state = dealt_out(deal(seed=1, rules="rainfall")).apply("redeal").apply("deal")
    other = state.with_rules("pysol")
    assert other == replace(state, rules=PRESETS["pysol"]) != state
    assert (other.rules.name, other.waste, other.redeals) == ("pysol", state.waste, 0)
    assert state.with_rules(replace(state.rules, passes=2)).redeals == 1
    with pytest.raises(CardproofError, match="allow one pass"):
        state.with_rules("casino")


@given(testing.states(rules=testing.rules(family=True)))
def test_states_and_views_survive_pickle_and_repr(state):
    for value in state, View.of(state):
        assert pickle.loads(pickle.dumps(value)) == eval(repr(value)) == value
        assert value.redeals == state.redeals


def test_a_rank_names_a_fixed_base():
    assert repr(Rules(fixed_base=Rank.KING)) == repr(Rules(fixed_base=13))


@given(st.randoms())
def test_a_line_played_at_once_ends_as_move_by_move(rng):
    state = start = deal(seed=rng.randrange(1000), rules=any_rules(rng))
    moves = []
    while len(moves) < 60 and (legal := state.legal_moves()):
        moves.append(rng.choice([legal[-1], rng.choice(legal)]))
        state = state.apply(moves[-1])
        assert after_moves(start, moves) == state
    wrong = Move.parse(f"{sum(state.foundations, ())[0]}>F")
    for tail in [wrong], [wrong, DEAL], [DEAL] * 40, [*[DEAL] * 40, REDEAL]:
        with pytest.raises(IllegalMoveError) as refusal:
            after_moves(start, moves + tail)
        assert refusal.value.move == tail[0]


def test_an_open_reserve_is_all_seen():
    state = deal(seed=1, rules="superior")
    view = View.of(state)
    assert (view.reserve, view.unseen) == (state.reserve, frozenset(state.stock))
    assert view.sample(seed=1).reserve == state.reserve
    piles = {"foundations": view.foundations, "tableau": view.tableau, "stock": view.stock}
    with pytest.raises(CardproofError, match="lay the reserve face up"):
        View(**piles, reserve=(None, *view.reserve[1:]), rules="superior")


def test_a_view_counts_the_redeals():
    start, moves = deal(seed=1, rules="rainfall"), [*[DEAL] * 34, REDEAL]
    view, state = View.of(start, moves), after_moves(start, moves)
    assert (view.redeals, view.sample().redeals, view.stock) == (1, 1, state.stock)
    with pytest.raises(CardproofError, match="not the state to which deal leads"):
        view.follow(DEAL, start.apply(DEAL))
