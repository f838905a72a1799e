import csv
from pathlib import Path

import pytest

from canfield.positions import text
from cardproof import CardproofError, Rank
from cardproof.canfield import deal
from cardproof.cards import PACK


def reference(name):
    with open(Path(__file__).parents[1] / "data" / name, newline="") as file:
        return list(csv.reader(file))[1:]


@pytest.mark.parametrize(("seed", "pack"), reference("seed-packs.csv"), ids=lambda v: v[:12])
def test_a_seed_gives_solvitaires_deal(seed, pack):
    assert deal(seed=int(seed)) == deal(pack=pack)


@pytest.mark.parametrize(("number", "pack"), reference("pysol-packs.csv"), ids=lambda v: v[:12])
def test_a_game_number_gives_pysolfcs_deal(number, pack):
    assert deal(pysol=number) == deal(pack=pack, rules="pysol")


def test_where_the_cards_of_a_pack_go():
    state = deal(pack=PACK)
    assert text(state.reserve) == "AC AH AS AD 2C 2H 2S 2D 3C 3H 3S 3D 4C"
    assert (state.base, [text(pile) for pile in state.foundations]) == (
        Rank.FOUR,
        ["", "4H", "", ""],
    )
    assert [text(pile) for pile in state.tableau] == ["4S", "4D", "5C", "5H"]
    assert (state.stock, state.waste) == (PACK[:17:-1], ())


def test_the_default_rules_follow_the_source():
    assert [deal(seed=1).rules.name, deal(pysol=1).rules.name] == ["antic", "pysol"]
    assert deal(pysol=1, rules="antic").rules.name == "antic"


@pytest.mark.parametrize(
    ("source", "why"),
    [
        ({}, "exactly one of"),
        ({"seed": 1, "pysol": 1}, "exactly one of"),
        *(({"seed": bad}, "a seed is a whole number") for bad in (-1, 2**32, 1.0, "1", True)),
        *(({"pysol": bad}, "a PySolFC game is") for bad in (0, "ms0", f"ms{2**33}", "x", 1.5)),
        ({"pack": []}, "0 cards where 52 are needed"),
        ({"pack": PACK[1:]}, "51 cards where 52 are needed; AC is missing"),
        ({"pack": [*PACK[1:], "KD"]}, "KD is repeated; AC is missing"),
        ({"pack": 7}, "not a list of cards"),
    ],
)
def test_a_bad_source_is_refused(source, why):
    with pytest.raises(CardproofError, match=why):
        deal(**source)
