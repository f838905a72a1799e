from itertools import count

import pytest

from cardproof import burt
from cardproof.words import card_name


def boldly(seed):
    """The keys of a game that always bets the most and draws on 0 to 4, and its last table."""
    dealer, table, keys = burt.Dealer(seed), burt.new_table(), []
    while not table.is_over:
        keys += [*str(table.max_bet), "enter"]
        table = dealer.serve(table.bet(table.max_bet))
        draw = table.view().player_total < 5
        keys.append("d" if draw else "s")
        table = dealer.serve(table.choose(draw=draw))
    return keys, table


@pytest.mark.parametrize(
    ("bank", "balances", "ending"),
    [
        (200_000, "$200,000 $0", "You have won the game!"),
        (0, "$0 $200,000", "The computer has won the game."),
    ],
)
def test_a_game_is_played_to_each_ending(burt_game, bank, balances, ending):
    seed = next(seed for seed in count() if boldly(seed)[1].player_bank == bank)
    player = burt_game(seed).press(*boldly(seed)[0])
    assert ending in player.text
    assert balances in player.text
    assert f"You have won {int(bank > 0)} of 1 game." in player.text
    assert not player.app.controller.store.record.unfinished
    assert "$100,000 $100,000" in player.press("p").text


def test_the_first_card_stays_face_down_until_the_choice(burt_game):
    player = burt_game(1).press(*"500", "enter", "o")
    table = player.app.controller.table
    hidden, shown = map(card_name, table.computer_cards)
    assert hidden not in player.text
    for text in (shown, "Bet $500", "Total 8 Total ?"):
        assert text in player.text
    hand = burt.Dealer(1).serve(table.choose(draw=False)).last_hand
    assert hidden in player.press("s").text
    assert f"Total {hand.player_total} Total {hand.computer_total}" in player.text
    assert f"8 to {hand.computer_total}" in player.text


def test_the_odds_are_shown_on_request(burt_game):
    player = burt_game(1).press("m", "enter")
    assert "Per $1" not in player.text
    odds = burt.advise("2S 6D", "8D")
    text = player.click("Show the odds").text
    assert f"({odds.draw.ev}) ▸ Stand {float(odds.stand.win):.2%}" in text
    assert f"({odds.stand.ev})" in text


def test_the_count_covers_the_cards_seen_and_not_the_one_face_down(burt_game):
    player = burt_game(1).press("m", "enter")  # 2S and 6D, against 8D
    assert "The count is" not in player.text
    assert "The count is +2. With 49 cards unseen, bet high from +13." in player.press("c").text
    assert "The count is" not in player.click("Hide the count").text


def test_the_reshuffle_is_announced(burt_game):
    player = burt_game(1).press("1")
    while not player.app.controller.table.shuffles:
        assert "reshuffled" not in player.text
        player.press("enter", "d")
    assert "reshuffled" in player.text
    assert "52 cards in the pack" in player.text


def test_a_refused_bet_says_why(burt_game):
    player = burt_game(1)
    for typed, reason in {
        "10001": "You cannot bet $10,001: the table's limit is $10,000.",
        "0": "the smallest bet is $1",
        "-5": "You cannot bet -$5",
        "2.50": "whole number of dollars",
        "5k": "whole number of dollars",
        "1,5": "whole number of dollars",
        "": "whole number of dollars",
    }.items():
        assert reason in player.press(*typed, "enter").text
    assert "Bet $2,500" in player.press(*"$2,5009", "backspace", "enter").text


def test_the_original_rules_take_a_negative_bet(burt_game):
    player = burt_game(1, burt.Rules.ORIGINAL)
    assert "Bet -$50,000" in player.press(*"-50000", "enter").text


def test_the_odds_advise_each_bet(burt_game):
    player = burt_game(1).press("o")
    assert "The house's edge is 2.693%, with these 52 cards: bet $1." in player.text
    while (advice := player.app.controller.table.view().bet_advice()).edge <= 0:
        player.press("a", "enter", "s")
        assert player.app.controller.table.last_hand.stake == 1
    assert f"Your edge is {float(advice.edge):.3%}" in player.text
    assert "Bet $10,000" in player.click("As advised").press("enter").text


def test_a_letter_in_a_bet_is_not_a_command(burt_game):
    player = burt_game(1).press("5", "enter", "s", "o")
    for letter in "oga":
        assert "whole number of dollars" in player.press("5", letter, "enter").text
