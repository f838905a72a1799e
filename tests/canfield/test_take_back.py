"""A card comes back from its foundation."""

import pytest

from cardproof import CardproofError, canfield
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay
from cardproof.display.canfield.advice import sequel
from cardproof.display.canfield.steps import steps_of
from support.positions import NEEDS_TAKE_BACK


def test_a_top_card_goes_on_a_pile_and_gives_back_its_money():
    after = NEEDS_TAKE_BACK.apply("TD>T3")
    assert list(map(str, after.tableau[2])) == ["JS", "TD"]
    assert after.net == NEEDS_TAKE_BACK.net - 5 and after.apply("TD>F") == NEEDS_TAKE_BACK


def test_it_goes_into_a_space_whatever_the_tableau_may_do():
    rules = canfield.Rules(take_back=True, tableau_to_space=False)
    state = canfield.deal(seed=2, rules=rules).apply("3D>F").apply("8H>T1")
    assert list(map(str, state.apply("3D>T3").tableau[2])) == ["3D"]
    with pytest.raises(CardproofError, match="2D is a base card, which never leaves"):
        state.apply("3D>T3").apply("2D>T3")


@pytest.mark.parametrize(
    ("rules", "move", "reason"),
    [
        ("any-run", "TD>T3", "no card leaves a foundation"),
        ("aisleriot", "9D>T2", "only the top of a foundation can come back, and that is TD"),
        ("aisleriot", "TD>T2", "TS needs a red nine"),
        ("aisleriot", "TD>F", "TD is already on its foundation"),
    ],
)
def test_a_refusal_names_its_cause(rules, move, reason):
    with pytest.raises(CardproofError, match=reason):
        NEEDS_TAKE_BACK.with_rules(rules).apply(move)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("text", ["TD>T3", "10D on JS", "10♦ from the foundation to pile 3"])
def test_it_is_typed_and_worded_like_any_other_move(text):
    moves = [move for move, _ in replay(NEEDS_TAKE_BACK, parse_moves(text)).moves]
    (step,) = steps_of(NEEDS_TAKE_BACK, moves)
    assert (str(step), step.note) == ("TD>T3", "from its foundation, onto JS")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("title", "rules"),
    [("Aisleriot, Kansas", "kansas"), ("Straight Up in Aisleriot", "straight-up")],
)
def test_a_title_may_name_aisleriot_beside_another_of_its_games(title, rules):
    state = canfield.deal(seed=1, rules=rules)
    assert canfield.loads(f"# {title}\n{state}", rules=rules) == state


def test_advice_to_stop_says_what_it_has_not_tried():
    assert "no way on without taking a card back" in sequel(canfield.View.of(NEEDS_TAKE_BACK), ())
