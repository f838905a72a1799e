import pickle

import pytest

from cardproof import CardproofError
from cardproof.canfield import Rules, State, deal
from cardproof.cards import PACK
from support.laid_out import position


def test_the_money():
    last = position("KS")
    assert (deal(seed=1).net, last.net, last.is_won) == (-45, 205, False)
    won = last.apply("KS>F")
    assert (won.foundation_cards, won.net, won.is_won) == (52, 450, True)
    assert (won.legal_moves(), won.is_stuck) == ((), False)


@pytest.mark.parametrize(
    ("talon", "rules", "stuck"),
    [
        ({"stock": "KS 7S QS"}, Rules(), True),
        ({"stock": "KS 7S QS"}, Rules(draw=1), False),
        ({"stock": "7S KS QS"}, Rules(), False),
        ({"waste": "7S KS QS"}, Rules(draw=1), False),
        ({"waste": "7S KS QS"}, Rules(draw=1, passes=1), True),
    ],
)
def test_stuck_looks_wherever_dealing_reaches(talon, rules, stuck):
    assert position("8S", "9S", "TS", "JS", **talon, rules=rules).is_stuck == stuck


@pytest.mark.parametrize("rules", ["solvitaire", Rules(draw=1)])
def test_a_state_is_a_value(rules):
    state = deal(seed=3, rules=rules).apply("deal")
    copies = [pickle.loads(pickle.dumps(state)), eval(repr(state))]
    assert {state, *copies} == {state}
    assert state not in (deal(seed=3, rules=rules), deal(seed=3).apply("deal"))
    with pytest.raises(AttributeError):
        state.rules = Rules()


def test_apply_leaves_the_old_state_alone():
    state = deal(seed=1)
    assert state.apply("deal") != state == deal(seed=1)


def suit(letter):
    return [card for card in PACK if card.suit.letter == letter]


CLUBS, HEARTS, SPADES, DIAMONDS = map(suit, "CHSD")
VALID = {
    "foundations": [CLUBS, HEARTS[:11], SPADES[:11], DIAMONDS],
    "tableau": ["KS QH", "KH QS", "", ""],
}
EMPTY = ["", "", "", ""]


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"foundations": EMPTY}, "no foundation card gives the base rank"),
        ({"foundations": VALID["foundations"][:3]}, "3 foundations where 4 are needed"),
        ({"tableau": ["KS QH", "KH QS"]}, "2 tableau piles where 4 are needed"),
        ({"tableau": "KS QH"}, "is not a list of piles"),
        ({"tableau": ["KS QH", "KH", "", ""]}, "QS is missing"),
        ({"waste": "KS"}, "KS is repeated"),
        ({"waste": "XX"}, "is not a card"),
        ({"tableau": ["KS QS", "KH QH", "", ""]}, "QS cannot lie on KS in pile 1: KS needs a red"),
        ({"tableau": ["KS QH", "QS KH", "", ""]}, "KH cannot lie on QS in pile 2"),
        (
            {"foundations": [DIAMONDS, HEARTS[:11], SPADES[:11], CLUBS]},
            "AD is on the clubs foundation",
        ),
        (
            {"foundations": [CLUBS, HEARTS[1:11], SPADES[:11], DIAMONDS], "waste": "AH"},
            "2H is on a foundation without AH under it",
        ),
        (
            {"tableau": ["KS QH", "KH", "", ""], "reserve": "QS", "rules": "pysol"},
            "pile 3 is empty, but these rules fill it at once",
        ),
        (
            {
                "foundations": [CLUBS[:12], HEARTS[:11], SPADES[:11], ""],
                "reserve": [*DIAMONDS, "KC"],
            },
            "the reserve has 14 cards; the most is 13",
        ),
        (
            {"foundations": [PACK[:1], "", "", ""], "tableau": ["AH", "AS", "AD", "2C"]}
            | {"reserve": PACK[5:17], "stock": PACK[17:30], "waste": PACK[30:]},
            "stock and waste have 35 cards; the most is 34",
        ),
    ],
)
def test_an_invalid_state_cannot_be_built(change, why):
    assert State(**VALID).foundation_cards == 48
    with pytest.raises(CardproofError, match=why):
        State(**VALID | change)
