import pickle
from dataclasses import replace
from random import Random

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, burt, canfield, solve, testing
from cardproof.canfield import Move
from cardproof.cards import PACK
from cardproof.gym import BurtEnv, CanfieldEnv
from support.positions import NEEDS_TAKE_BACK

pytestmark = pytest.mark.filterwarnings("error")

CANFIELD, BURT = "cardproof/Canfield-v0", "cardproof/Burt-v0"
GAMES = [(CANFIELD, rules) for rules in canfield.PRESETS] + [(BURT, rules) for rules in burt.Rules]
FAMILY = testing.rules(family=True)
STAND, DRAW, FIRST_BET = range(3)


def action(move):
    return CanfieldEnv.moves.index(canfield.Move.parse(move))


def legal(info):
    return list(np.flatnonzero(info["action_mask"]))


@pytest.mark.parametrize(("name", "rules"), GAMES)
def test_gymnasiums_checker_passes_without_a_warning(name, rules):
    check_env(gymnasium.make(name, rules=rules).unwrapped)


@pytest.mark.parametrize(("name", "rules"), GAMES)
def test_masked_play_is_legal_stays_in_its_spaces_and_is_paid_its_net(name, rules):
    env, total = gymnasium.make(name, rules=rules, max_episode_steps=150), 0
    env.action_space.seed(1)
    _, info = env.reset(seed=3)
    terminated = truncated = False
    while not (terminated or truncated):
        assert list(env.unwrapped.action_masks()) == list(info["action_mask"] == 1)
        seen, reward, terminated, truncated, info = env.step(
            env.action_space.sample(info["action_mask"])
        )
        assert seen in env.observation_space and not info["illegal"]
        total += reward
    view = env.unwrapped.view
    assert total == info["net"] == (view.net if name == CANFIELD else view.player_bank - 100_000)


def test_the_actions_keep_their_numbers():
    named = {0: "AC>F", 1: "AC>T1", 4: "AC>T4", 5: "AH>F", 259: "KD>T4", 260: "deal", 261: "redeal"}
    assert {number: str(CanfieldEnv.moves[number]) for number in named} == named


def test_a_seed_is_the_deal_of_that_number_and_the_solvers_win_pays_450():
    env = CanfieldEnv(rules="pysol")
    env.reset(seed=1)
    steps = [env.step(action(move)) for move in solve(canfield.deal(seed=1, rules="pysol")).moves]
    assert [ended for _, _, ended, _, _ in steps] == [False] * (len(steps) - 1) + [True]
    assert sum(reward for _, reward, *_ in steps) == 450 and steps[-1][1] == 245
    assert env.step(action("deal"))[1:3] == (0, True)


def decoded(seen, rules):
    """The view that an observation describes, by the docs alone."""
    piles = [[], [], *([None] * size for size in seen["sizes"]), [], [], [], []]
    for card, place, depth in sorted(
        zip(PACK, seen["place"], seen["depth"], strict=True), key=lambda each: -each[2]
    ):
        if place in (2, 3, 4):
            piles[place][-1 - depth] = card
        else:
            piles[place].append(card)
    return canfield.View(
        foundations=[[card for card in piles[1] if card.suit == suit] for suit in range(4)],
        **dict(zip(("reserve", "stock", "waste"), piles[2:5], strict=True)),
        tableau=piles[5 : 5 + rules.piles],
        redeals=int(seen["redeals"]),
        rules=rules,
    )


@given(testing.deals(rules=FAMILY) | testing.rare_states(rules=FAMILY), st.integers(0, 999))
def test_a_canfield_agent_is_told_the_view_and_nothing_else(start, number):
    random, env = Random(number), CanfieldEnv(rules=start.rules, render_mode="ansi")
    told = [(env.reset(options={"state": start}), env.render())]
    state, moves = start, []
    while len(moves) < number % 12 and (actions := legal(told[-1][0][-1])):
        assert {env.moves[each] for each in actions} == set(state.legal_moves())
        moves.append(env.moves[random.choice(actions)])
        state = state.apply(moves[-1])
        told.append((env.step(action(moves[-1])), env.render()))
    view, seen = canfield.View.of(start, moves), told[-1][0][0]
    assert env.view == decoded(seen, start.rules) == view and seen["base"] == view.base - 1
    assert legal(told[-1][0][-1]) or state.is_won or state.is_stuck

    # The same game, with the cards that were never seen in other places.
    unseen = sorted(view.unseen)
    swap = dict(zip(unseen, random.sample(unseen, len(unseen)), strict=True))
    other = replace(
        start,
        **{
            name: [swap.get(card, card) for card in getattr(start, name)]
            for name in ("reserve", "stock")
        },
    )
    again = [(env.reset(options={"state": other}), env.render())]
    again += [(env.step(action(move)), env.render()) for move in moves]
    assert data_equivalence(again, told, exact=True)


def test_a_stuck_game_ends_only_when_the_player_can_tell():
    deals = (canfield.deal(seed=seed) for seed in range(10_000))
    env = CanfieldEnv()
    env.reset(options={"state": next(state for state in deals if state.is_stuck)})
    assert [env.step(action("deal"))[2] for _ in range(12)] == [False] * 11 + [True]


@pytest.mark.parametrize(("name", "refused"), [(CANFIELD, 261), (BURT, DRAW)])
def test_an_illegal_action_changes_nothing_and_a_bad_one_is_refused(name, refused):
    env = gymnasium.make(name)
    before, _ = env.reset(seed=1)
    after, _, terminated, _, info = env.step(refused)
    assert data_equivalence(after, before) and info["illegal"] and not terminated
    assert env.step(refused)[1] == 0
    for bad in -1, 262, 1.0, "deal", None, 2**70:
        with pytest.raises(CardproofError, match="an action is a whole number"):
            env.step(bad)


def test_burt_follows_the_seeded_table_to_its_end():
    env, dealer, table = BurtEnv(bets=[10_000]), burt.Dealer(5), burt.new_table()
    env.reset(seed=5)
    while not table.is_over:
        seen, *_ = env.step(FIRST_BET)
        table = dealer.serve(table.bet(10_000))
        values = [
            card.rank % 10 * (card.rank < 10)
            for card in (*table.player_cards, table.computer_cards[1])
        ]
        assert (list(seen["cards"]), seen["total"]) == (values, sum(values[:2]) % 10)
        assert (sum(seen["unseen"]), seen["stake"][0]) == (len(table.pack) + 1, 10_000)
        draws = bool(seen["total"] < 5)
        seen, reward, terminated, *_ = env.step(int(draws))
        table = dealer.serve(table.choose(draw=draws))
        assert (reward, terminated) == (table.last_hand.gain, table.is_over)
        assert list(seen["banks"]) == [table.player_bank, table.computer_bank]


def test_a_burt_agent_cannot_tell_the_face_down_card(monkeypatch):
    told = []
    for hidden in "AS", "9C", "KD":
        cards = iter(["2S", "3H", hidden, "7D"])
        monkeypatch.setattr(burt.Dealer, "next_card", lambda *_, cards=cards: next(cards))
        env = BurtEnv(render_mode="ansi")
        env.reset(seed=1)
        told.append((env.step(FIRST_BET), env.render(), env.view))
    assert all(data_equivalence(each, told[0], exact=True) for each in told)


def test_a_bet_that_a_balance_does_not_cover_is_masked():
    env = BurtEnv(bets=[3_000, 10_000])
    _, info = env.reset(seed=2)
    masks = set()
    while actions := legal(info):
        seen, *_, info = env.step(actions[-1])
        if not seen["stake"][0]:
            covered = [bet <= min(seen["banks"]) for bet in env.bets]
            assert list(info["action_mask"]) == [0, 0, *covered]
            masks.add(tuple(covered))
    assert masks >= {(True, True), (False, False)}


def test_the_original_rules_take_a_bet_below_zero():
    env = BurtEnv(rules="original", bets=[-500])
    env.reset(seed=1)
    assert env.step(FIRST_BET)[0]["stake"][0] == -500


@pytest.mark.parametrize("name", [CANFIELD, BURT])
def test_seeds_repeat_and_a_copy_plays_on_alone(name):
    def views(seed):
        env = gymnasium.make(name).unwrapped
        for each in seed, None, None:
            _, info = env.reset(seed=each)
            copy, before = pickle.loads(pickle.dumps(env)), env.view
            copy.step(legal(info)[-1])
            assert env.view == before
            yield copy.view

    assert list(views(2**40)) == list(views(2**40))
    assert len({*views(7), *views(8)}) == 6


@pytest.mark.parametrize("name", [CANFIELD, BURT])
def test_a_vector_of_environments_batches_its_masks(name):
    envs = gymnasium.make_vec(name, num_envs=3)
    _, info = envs.reset(seed=1)
    *_, info = envs.step(envs.action_space.sample(tuple(info["action_mask"])))
    assert not info["illegal"].any()


def test_human_rendering_prints_each_step(capsys):
    env = BurtEnv(render_mode="human")
    env.reset(seed=1)
    env.step(FIRST_BET)
    env.step(STAND)
    out = capsys.readouterr().out
    assert (out.count("Phase"), out.count("??"), out.count("Last hand")) == (3, 1, 1)


@pytest.mark.parametrize(
    "call",
    [
        lambda: CanfieldEnv(rules="klondike"),
        lambda: CanfieldEnv(render_mode="rgb_array"),
        lambda: CanfieldEnv().reset(options={"pysol": 24}),
        lambda: CanfieldEnv().reset(options={"state": 24}),
        lambda: CanfieldEnv().reset(options={"state": canfield.deal(pysol=24)}),
        *(lambda bets=bets: BurtEnv(bets=bets) for bets in ([], [0], [10_001], [1.5], [True], 5)),
    ],
)
def test_bad_settings_are_refused(call):
    with pytest.raises(CardproofError):
        call()


def test_nothing_works_before_a_reset():
    with pytest.raises(gymnasium.error.ResetNeeded):
        CanfieldEnv().step(0)


def test_a_reset_starts_from_the_state_that_it_is_given():
    env, state = CanfieldEnv(rules="casino"), canfield.deal(pysol=24, rules="casino")
    env.reset(options={"state": state})
    assert env.view.tableau == state.tableau


def test_resigning_is_one_more_action_for_those_who_ask():
    plain, env = CanfieldEnv(), CanfieldEnv(rules={"draw": 3}, can_resign=True)
    assert (plain.action_space.n, env.action_space.n, env.RESIGN) == (262, 263, 262)
    assert list(env.reset(seed=1)[1]["action_mask"]) == [*plain.reset(seed=1)[1]["action_mask"], 1]
    _, reward, terminated, _, info = env.step(env.RESIGN)
    assert (reward, terminated, info["action_mask"].any()) == (-45, True, False)
    assert env.reset(seed=1)[1]["action_mask"].any()


def test_a_mistyped_rule_is_named():
    with pytest.raises(CardproofError, match="unknown rule 'drw'; the rules are draw"):
        CanfieldEnv(rules={"drw": 1})


def test_a_reset_keeps_what_a_view_has_seen():
    start, moves, env = canfield.deal(seed=1), ["deal"] * 12 + ["redeal"], CanfieldEnv()
    view = canfield.View.of(start, moves)
    for options in {"view": view}, {"view": view, "state": start}:
        env.reset(seed=3, options=options)
        assert env.view == view
    with pytest.raises(CardproofError, match="does not have the cards that the view has seen"):
        env.reset(options={"view": view, "state": canfield.deal(seed=2)})


def test_taking_a_card_back_is_an_action_that_costs_its_money():
    env = CanfieldEnv(rules="aisleriot")
    env.reset(options={"state": NEEDS_TAKE_BACK})
    env.step(env.moves.index(Move.parse("deal")))
    _, reward, *_ = env.step(env.moves.index(Move.parse("TD>T3")))
    assert reward == -5 and env.action_space == CanfieldEnv().action_space
