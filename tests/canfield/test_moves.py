import pickle

import pytest

from cardproof import Card, CardproofError, IllegalMoveError
from cardproof.canfield import Move, Rules
from support.laid_out import position, text

RUN = "KS QH JS"


@pytest.mark.parametrize(
    ("typed", "printed"),
    [("Deal", "deal"), (" redeal ", "redeal"), ("10h>f", "TH>F"), ("7♠ > t4", "7S>T4")],
)
def test_notation(typed, printed):
    assert str(Move.parse(typed)) == printed
    assert eval(repr(Move.parse(typed))) == Move.parse(printed)


@pytest.mark.parametrize("bad", ["", "7H", "7H>", "7H>T0", "7H>T5", "deal>F", "7H>F>F", 3, None])
def test_bad_notation_is_refused(bad):
    with pytest.raises(CardproofError, match=r"is not a (move|card)"):
        Move.parse(bad)


@pytest.mark.parametrize(
    "parts", [("deal", Card("AS")), ("foundation",), ("tableau", Card("AS"), 4), ("shuffle",)]
)
def test_a_malformed_move_cannot_be_built(parts):
    with pytest.raises(CardproofError, match="no move has"):
        Move(*parts)


def test_a_deal_turns_three_or_what_is_left_and_a_redeal_restores_the_order():
    start = position(stock="KS QS JS TS")
    once = start.apply("deal")
    assert (text(once.waste), text(once.stock)) == ("TS JS QS", "KS")
    assert once.apply("deal").apply("redeal") == start


def test_both_tableau_and_foundations_wrap():
    state = position("AS", base="5", waste="KH")
    assert text(state.apply("KH>T1").tableau[0]) == "AS KH"
    assert text(state.apply("AS>F").foundations[2][-2:]) == "KS AS"


@pytest.mark.parametrize(("rules", "pile", "reserve"), [("antic", "", "KD"), ("pysol", "KD", "")])
def test_automatic_filling_is_part_of_the_move(rules, pile, reserve):
    state = position("KS", "KH", "KC", "QC", reserve="KD", rules=rules).apply("KS>F")
    assert (text(state.tableau[0]), text(state.reserve)) == (pile, reserve)


@pytest.mark.parametrize(
    ("groups", "moves"),
    [
        ("any", {"QH>T2", "JS>T3", "QD>T2"}),
        ("top-or-pile", {"JS>T3", "QD>T2"}),
        ("pile", {"QD>T2"}),
    ],
)
def test_what_moves_between_piles(groups, moves):
    state = position(RUN, "KC", "QD", "KH", rules=Rules(groups=groups))
    assert {str(move) for move in state.legal_moves() if move.kind == "tableau"} == moves


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (position(waste="KS"), "deal", "the stock is empty"),
        (
            position(waste="KS", rules="antic-draw1"),
            "redeal",
            "these rules allow one pass through the stock",
        ),
        (position(stock="KS"), "redeal", "the waste is turned over only when the stock is empty"),
        (position("KS"), "redeal", "the waste is empty"),
        (position(stock="KS"), "KS>F", "KS is still in the stock"),
        (
            position(waste="KS KH"),
            "KS>F",
            "only the top of the waste can be played, and that is KH",
        ),
        (
            position(reserve="KS KH"),
            "KS>T1",
            "only the top of the reserve can be played, and that is KH",
        ),
        (position("KS"), "QH>T1", "QH is on a foundation, and no card leaves a foundation"),
        (position(RUN), "QH>F", "QH is covered, and only a pile's top card goes to a foundation"),
        (position("KS", stock="QS"), "KS>F", "the spades foundation needs QS next"),
        (position("8S", base="7", stock="7S"), "8S>F", "the spades foundation needs 7S next"),
        (position(RUN), "JS>T1", "JS is already in that pile"),
        (
            position(RUN, "KC"),
            "QH>T2",
            "under these rules only a top card or a whole pile moves within the tableau",
        ),
        (
            position(RUN, "QD", rules="solvitaire-strict"),
            "JS>T2",
            "under these rules only a whole pile moves within the tableau",
        ),
        (
            position(RUN, rules=Rules(tableau_to_space=False)),
            "JS>T2",
            "under these rules a space takes only the reserve's or waste's top",
        ),
        (position(RUN), "KS>T2", "a whole pile cannot move into a space, as that changes nothing"),
        (position("8D", waste="7H"), "7H>T1", "8D needs a black seven"),
        (position("AS", base="9", waste="QH"), "QH>T1", "AS needs a red king"),
        (
            position("7S", base="7", waste="6H", rules="solvitaire"),
            "6H>T1",
            "7S has the base rank, and under these rules nothing is built on it",
        ),
    ],
)
def test_an_illegal_move_names_the_rule_it_breaks(state, move, reason):
    assert Move.parse(move) not in state.legal_moves()
    with pytest.raises(IllegalMoveError) as caught:
        state.apply(move)
    assert str(caught.value) == f"cannot play {move}: {reason}"
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)
