import copy
import pickle

import pytest

from cardproof import Card, CardproofError, Rank, Suit
from cardproof.cards import PACK, card_of


@pytest.mark.parametrize("spelling", ["TH", "th", "10H", "10h", " 10♥ ", "T♡", "10♥\ufe0f"])
def test_every_spelling_gives_the_same_object(spelling):
    card = Card(spelling)
    assert card is Card("TH")
    assert (card.rank, card.suit, str(card)) == (Rank.TEN, Suit.HEARTS, "TH")


@pytest.mark.parametrize("bad", ["", "1H", "11H", "AX", "H7", "7 H", "7HH", 7, None, b"7H"])
def test_what_is_no_card_is_refused(bad):
    with pytest.raises(CardproofError, match="is not a card"):
        Card(bad)


def test_the_pack_is_52_cards_that_read_back():
    assert len(set(PACK)) == 52
    for card in PACK:
        assert Card(str(card)) is eval(repr(card)) is card_of(card.rank, card.suit) is card


def test_hearts_and_diamonds_are_red():
    assert all(card.is_red == (str(card)[1] in "HD") for card in PACK)


def test_a_card_cannot_change_and_copies_to_itself():
    card = Card("QS")
    with pytest.raises(AttributeError):
        card.rank = Rank.KING
    assert pickle.loads(pickle.dumps(card)) is copy.deepcopy(card) is card


def test_cards_sort_by_rank_and_then_by_suit():
    cards = sorted(PACK, key=str)
    assert sorted(cards) == sorted(cards, key=lambda card: (card.rank, card.suit))
    assert Card("AD") < Card("2C") <= Card("2C") < Card("2H")
    assert Card("KC") > Card("QD") >= Card("QD")
    with pytest.raises(TypeError):
        sorted([Card("AS"), "2S"])
