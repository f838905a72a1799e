"""Packs, boards and positions under the rules that change their shape."""

import json
from dataclasses import replace

import pytest

from cardproof import CardproofError
from cardproof.canfield import deal, dumps, loads
from cardproof.canfield.deals import seed_pack
from cardproof.canfield.formats import read_piles
from cardproof.canfield.formats.piles import view_of
from cardproof.canfield.rules import PRESETS
from cardproof.display.canfield.boards import deal_file

PACK = " ".join(map(str, seed_pack(1)))
SECOND_PASS = replace(deal(seed=1, rules="rainfall"), redeals=1)
BOARD = str(SECOND_PASS)


def labelled(state):
    piles = {
        "Reserve": state.reserve,
        "Base": sum(state.foundations, ()),
        f"Piles 1-{len(state.tableau)}": sum(state.tableau, ()),
        "Stock": state.stock[::-1],
    }
    return "\n".join(f"{name}: {' '.join(map(str, cards))}" for name, cards in piles.items())


@pytest.mark.parametrize("rules", PRESETS)
def test_a_pack_or_a_labelled_deal_is_dealt_by_the_rules(rules):
    state = deal(seed=1, rules=rules)
    assert loads(PACK, rules=rules) == loads(labelled(state), rules=rules) == state


def test_a_position_has_redeals_only_where_passes_are_counted():
    assert json.loads(dumps(SECOND_PASS))["redeals"] == 1
    for rules in "antic", "casino":
        assert "redeals" not in dumps(deal(seed=1, rules=rules))
    assert loads(dumps(SECOND_PASS), rules="pysol") == deal(seed=1, rules="pysol")


def test_a_second_pass_that_looks_like_a_new_deal_is_not_printed_as_a_pack():
    assert loads("\n".join(deal_file("seed 1", SECOND_PASS)), rules="rainfall") == SECOND_PASS


@pytest.mark.parametrize("row", ["Pass 2 of 3", "pass: 2", "Pass,2/3", "Redeals = 1"])
def test_a_typed_board_or_pack_may_give_the_pass(row):
    for text in f"{labelled(SECOND_PASS)}\n{row}", f"{row}\n{PACK}":
        assert loads(text, rules="rainfall") == SECOND_PASS


@pytest.mark.parametrize(
    ("text", "rules", "cause"),
    [
        (BOARD, "casino", "1 redeal has been made, but these rules allow one pass"),
        (BOARD.replace("2 of 3", "4 of 4"), "rainfall", "3 redeals have been made"),
        (BOARD.replace("2 of 3", "0 of 3"), "rainfall", "line 8: passes are counted from 1"),
        (f"{BOARD}\nRedeals 2", "rainfall", "the pass is given twice"),
        (dumps(SECOND_PASS).replace(": 1\n", ': "1"\n'), "rainfall", "must be a whole number"),
        (BOARD, "chameleon", "there is no T4; the tableau has 3 piles"),
        (dumps(deal(seed=1)), "chameleon", "4 tableau piles where 3 are needed"),
        (dumps(deal(seed=1)), "storehouse", "the base rank is jack, but"),
        (labelled(deal(seed=1, rules="chameleon")), "rainbow", "make 4 tableau piles"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_file_that_does_not_fit_the_rules_is_refused(text, rules, cause):
    with pytest.raises(CardproofError, match=cause):
        loads(text, rules=rules)


@pytest.mark.parametrize(
    ("unseen", "rules", "cause"),
    [("2H", "storehouse", "must show all four"), ("TD", "superior", "an open reserve is face up")],
)
def test_a_card_that_the_rules_show_cannot_be_unseen(unseen, rules, cause):
    with pytest.raises(CardproofError, match=cause):
        view_of(read_piles(PACK.replace(unseen, "??"), PRESETS[rules]), PRESETS[rules])


@pytest.mark.parametrize("mention", ["# rules: rainbow", "# --build any", "# --fixed-base K"])
def test_a_file_that_names_a_relative_draws_a_warning(mention):
    with pytest.warns(UserWarning, match="line 1 names other rules"):
        loads(f"{mention}\n{PACK}", rules="casino")
