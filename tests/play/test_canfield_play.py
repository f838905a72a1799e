"""Seed 1 opens with base J♦; 9♥ J♥ K♥ A♥ in the tableau; 2♣ on the reserve."""

import random

import pytest

from cardproof import solve
from cardproof.canfield import PRESETS, Rules, State, deal
from cardproof.cards import PACK, card_of
from cardproof.play.canfield.keys import keys_for
from cardproof.play.canfield.picker import Picker
from cardproof.play.canvas import Spot
from cardproof.playing.canfield.game import Game
from cardproof.playing.canfield.origin import Deal
from cardproof.words import card_name
from support.positions import NEEDS_TAKE_BACK


def lay_out(player, state):
    player.app.controller.table.progress.game = Game.dealt(Deal("file", "laid out", state))
    return player.press("up")


def with_long_pile(length, rules="antic"):
    """A run down from A♣ in pile E, with base 2♦."""
    pile = [card_of(-n % 13 + 1, n % 2 + 2 * (n // 26)) for n in range(length)]
    base = next(card for card in reversed(PACK) if card not in pile and card.rank == 2)
    rest = [card for card in PACK if card not in pile and card != base]
    foundations = [[base] if suit == base.suit else [] for suit in range(4)]
    piles = {"tableau": [pile, [], [], []], "reserve": rest[34:], "stock": rest[:34]}
    return State(foundations=foundations, rules=rules, **piles)


@pytest.mark.slow
def test_a_game_is_won_by_keys(canfield):
    player = canfield(seed=1).press("3")
    state, keys = deal(seed=1), []
    for move in solve(state).moves:
        keys += keys_for(state, move)
        state = state.apply(move)
    text = player.press(*keys).watch_the_finish().text
    assert "You won!" in text
    assert "This game +$450 Running total +$450 Played 1 game: 1 won, 0 assisted" in text
    assert "Back to this game" not in text
    assert "Game -$45 Total +$405" in player.press("b", "s").text


def test_a_game_given_up_at_once_costs_45(canfield):
    player = canfield().press("3", "escape")
    assert "This game -$45 Running total -$45" in player.text
    assert "Running total -$90 Played 2 games" in player.press("s", "escape").text
    assert player.press("q").app.return_code == 0


def test_it_asks_for_the_deal_count_and_c_asks_again(canfield):
    player = canfield(seed=1)
    assert "One card at a time, one pass" in player.text
    assert player.press("1").game.state == deal(seed=1, rules="antic-draw1")
    assert player.press("escape", "c", "3").game.rules == PRESETS["antic"]


def test_changing_the_deal_count_keeps_the_other_rules(canfield):
    player = canfield(rules="pysol").press("escape", "c", "1")
    assert player.game.rules == Rules(draw=1, passes=1, autofill=True)


def test_the_table_shows_the_seed_the_base_and_the_keys(canfield):
    text = canfield(1, "antic").text
    for shown in ("Seed 1", "Base J", "A B C D E F G H", "I Space J", "J♣ J♥ J♠", "Game -$45"):
        assert shown in text


@pytest.mark.parametrize(
    ("keys", "reason"),
    [
        ("i e", "Cannot move 2♣: 9♥ needs a black eight."),
        ("e a", "Cannot move 9♥: the hearts foundation needs J♥ next."),
        ("d e", "no card leaves a foundation"),
        ("e i", "No card is played to the reserve or the waste."),
        ("j", "Pile J is empty."),
        ("t i", "T moves a tableau pile"),
        ("u", "There is no move to undo."),
        ("r", "There is no move to redo."),
        ("o", "This is the start of the deal."),
        ("e l", "Cannot move 9♥: the hearts foundation needs J♥ next."),
    ],
)
def test_a_refused_move_says_why(canfield, keys, reason):
    player = canfield(1, "antic").press(*keys.split())
    assert reason in player.text
    assert player.game.moves == ()
    assert not player.game.assisted


def test_escape_puts_a_card_back_before_it_ends_the_game(canfield):
    player = canfield(1, "antic").press("F")
    assert "Move J♥ to which pile?" in player.text
    assert "Game over" not in player.press("escape").text
    assert "Game over" in player.press("escape").text
    assert "Game -$40 Total -$40" in player.press("b", "f", "a").text
    assert player.app.controller.store.record.games == 0


@pytest.mark.slow
def test_the_mouse_plays_by_clicks_and_by_dragging(canfield):
    player = canfield(seed=1).click("Three at a time")
    player.click("╭J♥").click("J♠").drag("╭2♣", " F ").drag("╭A♥", "╭2♣").click("◇ ◆ ◇")
    assert list(map(str, player.game.moves)) == ["JH>F", "2C>T2", "AH>T2", "deal"]
    assert "Move 2♣ and the 1 card on it" in player.click("╭2♣").text
    assert "Game over" in player.click("╔2♣").click("End game").text


def test_it_says_when_the_stock_has_been_gone_through(canfield):
    player = canfield(1, "antic").press(*["space"] * 11)
    assert "gone through" not in player.text
    assert "gone through the stock. Space turns the waste over" in player.press("space").text
    assert len(player.press("space").game.state.stock) == 34


def test_a_single_pass_ends_and_the_game_gets_stuck(canfield):
    player = canfield(1, "antic-draw1").press(*["space"] * 35)
    assert "these rules allow one pass" in player.text
    assert "there is no more to deal" in player.text
    stuck = next(state for seed in range(9999) if (state := deal(seed=seed)).is_stuck)
    assert "You are stuck" in lay_out(player, stuck).text


def test_undo_takes_a_move_back_and_marks_the_game(canfield):
    player = canfield(1, "antic").press("f", "b")
    assert "Assisted" not in player.text
    assert "Assisted" in player.press("u").text
    assert player.game.state == deal(seed=1)
    assert "-$45 (assisted)" in player.press("escape").text


def test_one_key_sends_up_the_lowest_card_or_the_one_held(canfield):
    player = canfield(1, "antic").press("l")
    assert list(map(str, player.game.moves)) == ["JH>F"]
    assert "No card can go up" in player.press("l").text
    up = ["AC 2C 3C", "AH", "", ""]
    rest = [card for card in map(str, PACK) if card not in " ".join(up) + " 4C 2H AS"]
    piles = {"tableau": ["4C", "2H", "AS", ""], "reserve": rest[:13], "stock": rest[13:]}
    state = State(foundations=up, **piles)
    player = lay_out(player, state).press("f", "l", "l", "l")
    assert list(map(str, player.game.moves)) == ["2H>F", "AS>F", "4C>F"]
    assert not player.game.assisted


def test_redo_brings_back_the_moves_and_their_money_but_not_a_clean_record(canfield):
    player = canfield(1, "antic").press("f", "b", "space")
    played = player.game.moves
    assert "Game -$45 Total -$45" in player.press("u", "u").text
    assert "Game -$40 Total -$40" in player.press("r", "r").text
    assert (player.game.moves, player.game.assisted) == (played, True)
    assert "no move to redo" in player.press("u", "i", "f", "r").text


@pytest.mark.parametrize("keys", ["o", "escape o"], ids=["in play", "at the tally"])
def test_starting_over_asks_first_and_pays_for_one_pack(canfield, keys):
    player = canfield(1, "antic").press("escape", "c")
    player.app.controller.next_seed = 1
    played = player.press("3", "f", "b", "space").game
    text = player.press(*keys.split()).text
    assert "This game -$40 becomes -$45 Running total -$85 becomes -$90" in text
    assert player.press("n").game == played
    assert "Game -$45 Total -$90" in player.press(*keys.split(), "y").text
    assert player.game.state == deal(seed=1)
    assert player.press("r", "r").game.moves == played.moves
    assert "Running total -$85 Played 2 games: 0 won, 1 assisted" in player.press("escape").text


@pytest.mark.parametrize(
    ("rules", "said", "unsaid"),
    [
        ("antic", "part of a pile cannot. A space takes the top card of the reserve", "Nothing"),
        ("antic-draw1", "one card at a time, once through", "three cards"),
        ("solvitaire", "Nothing goes on a card of the base rank, J. Any card moves", "cannot"),
        ("solvitaire-strict", "a space takes the waste's top card. The stock", "longer pile"),
    ],
)
def test_the_rules_screen_gives_the_rules_in_force(canfield, rules, said, unsaid):
    player = canfield(1, rules).press("v")
    assert said in player.text
    assert unsaid not in player.text
    assert "Back to the game" in player.text
    assert "Send up the card that you hold" in player.press("f", "b", "v").text
    assert "Game -$45" in player.press("escape").text
    assert player.game.moves == ()


def test_every_card_of_a_long_pile_is_on_the_screen(canfield):
    player = canfield(1, "antic")
    for length in (12, 13, 16, 17, 32, 33, 48, 49, 51):
        state = with_long_pile(length)
        text = lay_out(player, state).text
        assert [card for card in state.tableau[0] if card_name(card) not in text] == []


def test_arrows_pick_up_part_of_a_pile(canfield):
    player = lay_out(canfield(1, "antic"), with_long_pile(5, Rules(groups="any")))
    player.press("e", "up", "up", "up", "down", "f")
    assert [len(pile) for pile in player.game.state.tableau] == [2, 3, 0, 0]


@pytest.mark.parametrize("rules", PRESETS)
def test_every_legal_move_can_be_typed(rules):
    chance = random.Random(0)
    for seed in range(10):
        state = deal(seed=seed, rules=rules)
        for _ in range(80):
            if not (moves := state.legal_moves()):
                break
            for move in (move for move in moves if move.card is not None):
                picker = Picker()
                typed = [picker.press(state, Spot(key)) for key in keys_for(state, move)]
                assert typed[-1] == move
            state = state.apply(chance.choice(moves))


def test_without_colour_the_red_suits_are_hollow(canfield, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    text = canfield(1, "antic").press("e").text
    assert "╔9♡" in text
    assert "╭2♣" in text


def test_a_small_window_is_told_so_and_a_large_one_plays(canfield):
    player = canfield(1, "antic", size=(60, 20))
    assert "The game needs 80x24" in player.press("escape").text
    assert "Game -$40" in player.resize(120, 40).drag("╭J♥", "J♣").text


def test_a_card_is_taken_back_by_its_foundations_letter(canfield):
    player = lay_out(canfield(1, "aisleriot"), NEEDS_TAKE_BACK)
    assert "A top card may come back" in player.press("v").text
    assert player.press("escape", "d", "g").game.state == NEEDS_TAKE_BACK.apply("TD>T3")
