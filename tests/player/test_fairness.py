"""No advice depends on a card that has not been seen."""

from itertools import islice
from random import Random

import pytest

from cardproof import advise
from cardproof.canfield import PRESETS, View, deal
from cardproof.player.games import play_game
from support.following import reshuffled
from support.positions import sweeps
from support.rule_sets import ORIGINAL_RULES, any_rules

NAMES = "foundations", "tableau", "reserve", "stock", "waste", "rules"


def fair(start, moves):
    return advise(View.of(start, moves))


def seeing_tops(start, moves):
    return advise(View.of(start, moves, sees="top"))


def cheating(start, moves):
    """It takes one look at the card under the reserve's top."""
    view, state = View.of(start, moves), start
    for move in moves:
        state = state.apply(move)
    reserve = view.reserve[:-2] + state.reserve[-2:]
    return advise(View(**{name: getattr(view, name) for name in NAMES} | {"reserve": reserve}))


def turns_of(player, start):
    """The moves played before each turn, and those advised at it."""
    played = ()
    while True:
        advice = player(start, played)
        yield played, advice
        if not advice.moves:
            return
        played += advice.moves


def advice_before_and_after_a_reshuffle(player, rng, rules, sees="all"):
    """Two games up to a random turn, whose packs differ in the cards still unseen by then."""
    start = deal(seed=rng.randrange(2**32), rules=rules)
    turns = list(turns_of(player, start))
    turns = turns[: rng.randint(1, len(turns))]
    other = reshuffled(rng, start, View.of(start, turns[-1][0], sees=sees).unseen)
    again = islice(turns_of(player, other), len(turns))
    return [advice for _, advice in turns], [advice for _, advice in again]


@sweeps(15)
def test_reshuffling_the_unseen_cards_changes_no_advice(rng):
    rules = rng.choice(rng.choice([ORIGINAL_RULES, list(PRESETS.values()), [any_rules(rng)]]))
    before, after = advice_before_and_after_a_reshuffle(fair, rng, rules)
    assert before == after


@sweeps(4)
def test_nor_does_it_for_one_who_sees_only_top_cards(rng):
    rules = PRESETS[rng.choice(["antic", "classic", "solvitaire"])]
    before, after = advice_before_and_after_a_reshuffle(seeing_tops, rng, rules, "top")
    assert before == after


def test_a_player_that_peeks_at_one_card_is_caught_by_its_moves():
    def is_caught(seed):
        games = advice_before_and_after_a_reshuffle(cheating, Random(seed), PRESETS["solvitaire"])
        before, after = ([advice.moves for advice in game] for game in games)
        return before != after

    assert any(map(is_caught, range(15)))


@pytest.mark.slow
def test_a_whole_game_is_played_from_views_alone():
    for rules in PRESETS:
        start = deal(seed=3, rules=rules)
        turns = list(turns_of(fair, start))
        game, (moves, last) = play_game(start), turns[-1]
        assert (game.moves, game.first_estimate) == (moves, turns[0][1].expected_net)
        assert game.net == View.of(start, moves).net == last.expected_net
