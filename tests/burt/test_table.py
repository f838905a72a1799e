import pickle
from decimal import Decimal
from hashlib import sha256

import pytest

from cardproof import Card, CardproofError, IllegalBetError, IllegalMoveError, burt

WIN, LOSE = "4S 5S AH AD 2C", "2S 3S 4H 5D"


def dealt(table, cards):
    for card in cards.split():
        table = table.deal(card)
    return table


def at_choice(cards="2S 3H 4C 3D", rules="fair", stake=100):
    return dealt(burt.new_table(rules).bet(stake), cards)


def play_out(table, dealer, stake, draw):
    return dealer.serve(dealer.serve(table.bet(stake)).choose(draw=draw))


def finished_game():
    table, dealer = burt.new_table(), burt.Dealer(1)
    while not table.is_over:
        table = play_out(table, dealer, table.max_bet, draw=False)
    return table


def test_a_hand_from_bet_to_settlement():
    table = burt.new_table()
    assert (table.rules, table.last_hand, len(table.pack)) == ("fair", None, 52)
    table = at_choice("4S 5S AH AD").choose(draw=False)
    assert table.phase == "computer-draw"
    table = table.deal(Card("2C"))
    assert table.last_hand == burt.Hand(
        stake=100,
        player_cards=(Card("4S"), Card("5S")),
        computer_cards=(Card("AH"), Card("AD"), Card("2C")),
        player_total=9,
        computer_total=4,
        outcome="win",
        gain=100,
        reshuffled=False,
    )
    assert (table.player_bank, table.computer_bank, len(table.pack)) == (100_100, 99_900, 47)


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        (10_001, r"cannot bet \$10,001: the table's limit is \$10,000"),
        (0, r"the smallest bet is \$1"),
        (-5, r"cannot bet -\$5: the smallest"),
        pytest.param(10**5000, "a huge number", id="huge"),
        *((amount, "whole number") for amount in (1.5, 5.0, "5", True, None, Decimal(5))),
    ],
)
def test_a_refused_bet_says_why(amount, reason):
    with pytest.raises(IllegalBetError, match=reason):
        burt.new_table().bet(amount)


@pytest.mark.parametrize(
    ("cards", "reason"), [(WIN, r"you have only \$5$"), (LOSE, r"the computer has only \$5$")]
)
def test_a_bet_over_a_balance_names_it(cards, reason):
    # A negative bet is the quick way to a low balance; only fair rules mind the computer's.
    cards = cards.split()
    table = at_choice(" ".join(cards[:4]), "original", -99_995).choose(draw=False)
    table = burt.table.trusted_table(burt.Rules.FAIR, dealt(table, " ".join(cards[4:]))._layout)
    assert table.max_bet == 5
    with pytest.raises(IllegalBetError, match=reason):
        table.bet(6)


@pytest.mark.parametrize(
    ("action", "error", "reason"),
    [
        (lambda: burt.new_table().deal("AS"), IllegalMoveError, "AS: a bet must be placed"),
        (lambda: burt.new_table().choose(draw=True), IllegalMoveError, "draw: a bet must"),
        (lambda: at_choice("2S").choose(draw=False), IllegalMoveError, "still being dealt"),
        (lambda: at_choice().deal("AS"), IllegalMoveError, "draw or stand first"),
        (lambda: at_choice().bet(5), IllegalBetError, "draw or stand first"),
        (lambda: at_choice("2S 2s"), IllegalMoveError, "2S: it has been dealt"),
        (lambda: finished_game().bet(1), IllegalBetError, "the game is over"),
        (lambda: at_choice("1S"), CardproofError, "not a card"),
        (lambda: at_choice().choose(draw="no"), CardproofError, "True or False"),
        (lambda: burt.new_table("antic"), CardproofError, "fair and original"),
        (lambda: burt.new_table([]), CardproofError, "unknown rules"),
        (lambda: burt.new_table().view().advice(), CardproofError, "no choice"),
        (lambda: burt.Dealer(-1), CardproofError, "a seed is"),
        (lambda: burt.Dealer("1"), CardproofError, "a seed is"),
    ],
)
def test_a_bad_action_names_its_cause(action, error, reason):
    with pytest.raises(error, match=reason):
        action()


def test_tables_are_values():
    table = at_choice()
    assert table == at_choice() == pickle.loads(pickle.dumps(table))
    assert len({table, at_choice(), at_choice(rules="original"), at_choice(stake=1)}) == 3
    assert "2S 3H" in repr(table)
    with pytest.raises(AttributeError):
        table.player_bank = 0


def test_the_view_does_not_depend_on_the_face_down_card():
    assert at_choice("2S 3H 4C").view() == at_choice("2S 3H KD").view()
    view = at_choice("2S 3H 4C 3D").view()
    assert view == at_choice("2S 3H KD 3D").view()
    assert (view.computer_cards, view.computer_total) == ((None, Card("3D")), None)
    assert (view.player_total, len(view.unseen)) == (5, 49)


def test_the_face_down_card_is_shown_after_the_choice():
    view = at_choice("2S 3H 4C 3D").choose(draw=True).view()
    assert (view.computer_cards, view.computer_total) == ((Card("4C"), Card("3D")), 7)
    assert Card("4C") not in view.unseen


def test_a_seed_deals_each_pack_in_its_documented_order():
    for draw in (False, True):
        table, dealer = burt.new_table(), burt.Dealer(7)
        for shuffles in range(2):
            order = sorted(
                table.pack, key=lambda card: sha256(f"7 {shuffles} {card}".encode()).digest()
            )
            while table.shuffles == shuffles:
                table = play_out(table, dealer, 1, draw)
                player, computer = table.last_hand.player_cards, table.last_hand.computer_cards
                cards = [*player[:2], *computer[:2], *player[2:], *computer[2:]]
                assert cards == order[: len(cards)]
                del order[: len(cards)]
