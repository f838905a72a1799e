import csv
import random
import runpy
from itertools import accumulate
from pathlib import Path

import pytest

from cardproof import CardproofError, Rank
from cardproof.canfield import deal, shuffle
from cardproof.cards import PACK
from support.laid_out import text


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


@pytest.mark.parametrize("seed", [0, 1, 2**31, 2**32 - 1])
@pytest.mark.parametrize("is_compiled", [True, False])
def test_the_shuffle_draws_as_pythons_own_generator_does_past_a_whole_state(seed, is_compiled):
    source = Path(shuffle.__file__).with_name("shuffle.py")
    shuffled = shuffle.shuffled if is_compiled else runpy.run_path(source)["shuffled"]
    words = accumulate(
        range(1, 624), lambda w, n: (1812433253 * (w ^ w >> 30) + n) % 2**32, initial=seed
    )
    generator, cards = random.Random(), list(PACK * 30)
    generator.setstate((3, (*words, 624), None))
    for last in range(len(cards) - 1, 0, -1):
        while (other := generator.getrandbits(32) // (2**32 // (last + 1))) > last:
            pass
        cards[last], cards[other] = cards[other], cards[last]
    assert shuffled(PACK * 30, seed) == tuple(cards)
