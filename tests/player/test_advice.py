"""Advice is legal, repeatable, and leaves no known money on the table."""

import pickle
from concurrent.futures import ThreadPoolExecutor
from random import Random
from statistics import fmean, stdev

import pytest

from cardproof import CardproofError, advise, solve
from cardproof.canfield import Rules, View, deal
from cardproof.player.games import play_game
from cardproof.player.greedy import greedy_moves
from support.following import any_view, fair_moves, followed, many_rules, view_of
from support.laid_out import position
from support.positions import any_position, sweeps
from support.positions import position as random_position
from support.rule_sets import ORIGINAL_RULES, UNKNOWN_SETTINGS, LaterRules, players_rules


def test_a_free_look_comes_before_a_safe_card_where_piles_build_in_suit():
    view = View(
        foundations=["2C 3C 4C 5C", "2H 3H 4H", "2S 3S 4S 5S 6S 7S 8S 9S TS JS", "2D"],
        tableau=["8D", "KD", "9D"],
        reserve="4D 7C 6H 8C KC AD 5D 6C JH AC JC JD 5H QD 7D",
        stock="9H ?? TD ?? KH QS 7H",
        waste="AH 8H AS QH TH 9C KS 6D TC",
        rules=Rules(draw=1, build="suit", piles=3, reserve_size=15),
    )
    assert list(map(str, advise(view).moves)) == ["deal"] * 4


@pytest.mark.slow
@pytest.mark.parametrize("player", [fair_moves, greedy_moves])
@sweeps(1)
def test_every_advised_move_is_legal_under_every_rule_set(player, rng):
    for rules in many_rules(rng):
        state = any_position(rng, rules)
        followed(player, state, any_view(rng, state))


@sweeps(1)
def test_with_every_card_known_it_banks_as_many_as_the_solver(rng):
    for rules in ORIGINAL_RULES:
        state = random_position(rng, rules, rng.randint(8, 24), longest=rng.choice((1, 4, 8)))
        advice = advise(view_of(state))
        last = followed(fair_moves, state, view_of(state))
        assert advice.expected_net == last.net == solve(state, best=True).net, state


def best_net(start):
    """By trying every move of the engine."""
    seen, waiting = {start}, [start]
    while waiting and not waiting[-1].is_won:
        state = waiting.pop()
        new = [after for after in map(state.apply, state.legal_moves()) if after not in seen]
        seen.update(new)
        waiting += sorted(new, key=lambda after: after.net)
    return max(state.net for state in seen)


@sweeps(150)
def test_in_the_whole_family_it_banks_as_many_as_any_play(rng):
    state = random_position(rng, players_rules(rng), rng.randint(8, 18), longest=rng.choice((1, 4)))
    assert followed(fair_moves, state, view_of(state)).net == best_net(state), state


def test_when_no_card_can_be_uncovered_it_banks_the_rest_and_stops():
    state = position("7C", "7S", "9C", "9S", reserve="6C 6S 8C", waste="KH KD")
    view = view_of(state, set(state.reserve[:-1]))
    advice = advise(view)
    assert {"KH>F", "KD>F"} <= set(map(str, advice.moves)) and advice.moves[-1].card
    last = followed(fair_moves, state, view)
    assert last.unseen and advice.expected_net == last.net == state.net + 10


def test_advice_is_the_same_in_any_order_and_in_any_thread():
    rng = Random(1)
    views = [View.of(any_position(rng, rules)) for rules in rng.sample(many_rules(rng), 24)]
    first = list(map(advise, views))
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(advise, reversed(views))) == first[::-1]
    assert pickle.loads(pickle.dumps(first)) == first


def test_more_effort_is_a_different_search():
    start = deal(seed=2)
    usual, harder = (play_game(start, effort=effort) for effort in (1, 2))
    assert usual.moves != harder.moves
    assert View.of(start, harder.moves).foundation_cards == harder.foundation_cards


@pytest.mark.slow
def test_the_fair_player_beats_the_greedy_one():
    starts = [deal(seed=seed) for seed in range(1, 31)]
    fair, greedy = ([play_game(start, who) for start in starts] for who in ("fair", "greedy"))
    assert sum(game.is_won for game in fair) >= 15 > 5 >= sum(game.is_won for game in greedy)
    assert greedy[0].first_estimate is None


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["rainfall", "rainbow"])
def test_it_beats_the_greedy_one_in_the_relatives_too(rules):
    games = 60
    starts = [deal(seed=seed, rules=rules) for seed in range(games)]
    gains = [play_game(start).net - play_game(start, "greedy").net for start in starts]
    assert fmean(gains) > 2 * stdev(gains) / games**0.5


def test_storehouse_is_played_as_well_as_if_every_card_were_seen():
    for seed in range(1, 41):
        start = deal(seed=seed, rules="storehouse")
        assert play_game(start).net == solve(start, best=True).net


@pytest.mark.slow
def test_with_an_open_reserve_it_wins_nearly_every_deal():
    """With the reserve hidden, the same moves win about three deals in four."""
    games = [play_game(deal(seed=seed, rules="superior")) for seed in range(1, 61)]
    assert sum(game.is_won for game in games) >= 53


def test_the_greedy_player_goes_up_then_to_the_reserve_then_joins_piles():
    state = position("KH", "9S", "8D", "6C", reserve="4C 4S 5D", waste="7S", stock="4D")
    moves = greedy_moves(view_of(state))
    assert list(map(str, moves[:3])) == ["KH>F", "5D>T4", "4S>F"]


@pytest.mark.parametrize("player", [advise, greedy_moves])
@pytest.mark.parametrize(("name", "value"), UNKNOWN_SETTINGS)
def test_other_rules_are_refused_by_name(player, name, value):
    with pytest.raises(CardproofError, match=f"the player does not support {name}={value}"):
        player(View.of(deal(seed=1, rules=LaterRules(**{name: value}))))


@pytest.mark.parametrize("effort", [0, 11, 1.5, "2", True])
def test_a_bad_effort_is_refused(effort):
    with pytest.raises(CardproofError, match="the effort is a whole number from 1 to 10"):
        advise(View.of(deal(seed=1)), effort)


def test_a_state_or_an_unknown_player_is_refused():
    with pytest.raises(CardproofError, match="takes a View"):
        advise(deal(seed=1))
    with pytest.raises(CardproofError, match="the players are fair and greedy"):
        play_game(deal(seed=1), "lucky")


def test_it_plays_as_if_no_card_could_come_back():
    games = (play_game(deal(seed=2, rules=rules)) for rules in ("aisleriot", "any-run"))
    assert len(set(games)) == 1


@pytest.mark.parametrize("fields", [{"draw": 2}, {"reserve_size": 4, "piles": 3}], ids=str)
def test_it_wins_with_a_draw_of_two_and_with_the_largest_stock(fields):
    rules = Rules(autofill=True, **fields)
    assert sum(play_game(deal(seed=seed, rules=rules)).is_won for seed in range(1, 5)) >= 2
