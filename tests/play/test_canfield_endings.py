"""Finishing by itself, and saying that only pointless moves remain."""

import random
from functools import cache, reduce

import pytest

from cardproof.canfield import PRESETS, Rules, State, View, deal
from cardproof.canfield.scopes import readable_by_first_release
from cardproof.cards import PACK
from cardproof.play.canfield.keys import keys_for
from cardproof.player.greedy import greedy_moves
from cardproof.playing.canfield import endings
from cardproof.playing.canfield.endings import finishing_moves, only_pointless_moves
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.playing.canfield.save_format import decode


def nearly_won(tableau=("", "", "", ""), **piles):
    """Every card that is not named is up, on a base of aces."""
    named = " ".join([*tableau, *(piles.get(name, "") for name in ("reserve", "stock", "waste"))])
    up = [card for card in sorted(PACK, key=lambda card: card.rank) if str(card) not in named]
    foundations = [[card for card in up if card.suit == suit] for suit in range(4)]
    return State(foundations=foundations, tableau=tableau, **piles)


@cache
def greedy_game(seed, rules):
    game = Game.dealt(Deal.of_seed(seed, rules))
    while moves := greedy_moves(game.view):
        game = game.after(moves)
    return game


def eager_game(seed, rules):
    """Under any rules: plays up or from the reserve or the waste, and otherwise deals."""
    game, met = Game.dealt(Deal.of_seed(seed, rules)), set()
    while game.state not in met:
        met.add(state := game.state)
        placed = sum(state.tableau, ())
        moves = [m for m in state.legal_moves() if m.pile is None or m.card not in placed]
        game = game.after(moves[:1])
    return game


def lost_but_not_stuck():
    games = (greedy_game(seed, PRESETS["solvitaire"]) for seed in range(100))
    return next(game for game in games if not game.state.is_stuck and not game.state.is_won)


def has_a_use(state, view):
    """Tries every move of the real table, one at a time, with no shortcut."""
    waiting, met = [(state, view)], {state}
    for before, seen in waiting:
        for move in before.legal_moves():
            after = before.apply(move)
            if after.net > state.net or seen.turns_up(move):
                return True
            if after not in met:
                met.add(after)
                waiting.append((after, seen.follow(move, after)))
    return False


RULES = {**PRESETS, "draw 1": Rules(draw=1), "one pass": Rules(passes=1), "two": Rules(passes=2)}


@pytest.mark.slow
@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_moves_are_called_pointless_just_when_none_has_a_use(rules):
    answers = []
    for seed in range(8):
        end, chance = (
            (greedy_game if readable_by_first_release(rules) else eager_game)(seed, rules),
            random.Random(seed),
        )
        games = [end.rewound(max(0, len(end.moves) - back)) for back in (0, 1, 2, 5, 20)]
        games.append(end.rewound(0))
        for _ in range(150):  # aimless play leaves uses that take several moves to reach
            if moves := games[-1].state.legal_moves():
                games.append(games[-1].after([chance.choice(moves)]))
        for game in games[:5] + games[5::10]:
            if not game.state.is_won:
                answers.append(only_pointless_moves(game.view))
                assert answers[-1] is not has_a_use(game.state, game.view), game.view
    assert set(answers) == {True, False}


def test_a_search_cut_short_says_nothing(monkeypatch):
    monkeypatch.setattr(endings, "_MOST_POSITIONS", 1)
    assert only_pointless_moves.__wrapped__(lost_but_not_stuck().view) is None


def test_the_player_is_told_when_only_pointless_moves_remain(canfield):
    game = lost_but_not_stuck()
    player = canfield(game.deal.name, "solvitaire")
    assert "pointless" not in player.text
    state, keys = game.deal.start, []
    for move in game.moves:
        keys += keys_for(state, move)
        state = state.apply(move)
    assert "Only pointless moves remain" in player.press(*keys).text
    assert not player.game.assisted


def test_a_finish_deals_if_it_must_and_wins():
    state = nearly_won(["KC QH", "", "", ""], reserve="KS", waste="KD KH QD")
    assert finishing_moves(View.of(state))
    state = nearly_won(waste="QC KC", rules=Rules(draw=1))
    assert reduce(State.apply, finishing_moves(View.of(state)), state).is_won


@pytest.mark.parametrize(
    "state",
    [
        nearly_won(reserve="KC QC JC"),
        nearly_won(reserve="QC KC"),
        nearly_won(waste="QC KC", rules="antic-draw1"),
        nearly_won(reserve="JC KC", waste="QC"),
    ],
    ids=["unseen cards", "needs a space", "no second pass", "deals for ever"],
)
def test_there_is_no_finish_where_a_card_is_unseen_or_must_move_aside(state):
    assert finishing_moves(View.of(state)) == ()


@pytest.mark.slow
@pytest.mark.parametrize("key", ["c", "enter"], ids=["watched", "skipped"])
def test_the_game_finishes_by_itself_and_is_paid_at_once(canfield, data_folder, monkeypatch, key):
    monkeypatch.setattr("cardproof.play.canfield.app._SECONDS_PER_CARD", 60 if key != "c" else 0.3)
    state = nearly_won(["KH QS", "KS", "", ""], reserve="KC QC JC")
    player = canfield(deal=Deal("file", "end.txt", state)).press("i", "a")
    assert "The rest can go straight up" in player.text
    record = decode((data_folder / "canfield.json").read_bytes())
    assert (record.wins, record.total, record.unfinished) == (1, 450, ())
    assert "You won!" in player.press(key).watch_the_finish().text
    assert reduce(State.apply, player.game.moves, state).is_won


def test_an_opening_deal_has_neither_ending():
    view = View.of(deal(seed=1))
    assert (finishing_moves(view), only_pointless_moves(view)) == ((), False)
