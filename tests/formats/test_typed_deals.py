"""Deals as people type them: each is read as it was meant, or refused with the cause."""

import json
from itertools import permutations, zip_longest

import pytest

from cardproof import CardproofError, canfield
from cardproof.canfield.deals import seed_pack
from cardproof.canfield.formats import read_piles
from cardproof.canfield.formats.piles import UnseenCardsError
from cardproof.canfield.formats.position import parse_position

pytestmark = pytest.mark.filterwarnings("error")

SEED_1 = canfield.deal(seed=1)
CARDS = seed_pack(1)
PACK = list(map(str, CARDS))
LINE = " ".join(PACK)
PILES = {"Reserve": PACK[:13], "Base": PACK[13:14], "Piles": PACK[14:18], "Stock": PACK[18:]}
EACH_PILE = {name: cards for name, cards in PILES.items() if name != "Piles"} | {
    f"Pile {number}": [card] for number, card in enumerate(PILES["Piles"], start=1)
}
MID_GAME = SEED_1.apply("JH>F").apply("deal").apply("deal").apply("QD>F")


def columns(piles, separator=",", blank="", width=0):
    rows = [piles, *zip_longest(*piles.values(), fillvalue=blank)]
    return "\n".join(separator.join(cell.ljust(width) for cell in row) for row in rows)


def labelled(piles, after_name=": ", separator=" "):
    return "\n".join(name + after_name + separator.join(cards) for name, cards in piles.items())


def each_card(spell, separator="\n"):
    return separator.join(spell(card, number) for number, card in enumerate(CARDS, start=1))


def indexed(text):
    header, *rows = text.split("\n")
    return "\n".join([f",{header}", *(f"{number},{row}" for number, row in enumerate(rows))])


def short(value):
    return ascii(value)[:40]


LAYOUTS = {
    "csv": columns,
    "semicolons": lambda piles: columns(piles, ";"),
    "tabs": lambda piles: columns(piles, "\t"),
    "aligned": lambda piles: columns(piles, " ", width=9),
    "dashes for blanks": lambda piles: columns(piles, ",", "-"),
    "markdown": lambda piles: columns(piles, " | ").replace("\n", "\n--|--|--|--\n", 1),
    "pandas": lambda piles: indexed(columns(piles, blank="NaN")),
    "labels": labelled,
    "row labels": lambda piles: labelled(piles, ",", ","),
    "label above": lambda piles: labelled(piles, "\n", "\n"),
    "one line": lambda piles: labelled(piles).replace("\n", "; "),
    "lists": lambda piles: "\n".join(f"{name} = {cards}" for name, cards in piles.items()),
    "long form": lambda piles: (
        "pile,card\n" + "\n".join(f"{name},{card}" for name in piles for card in piles[name])
    ),
    "comments": lambda piles: "\n".join(f"{' '.join(piles[name])} # {name}" for name in piles),
    "headings": lambda piles: "\n".join(f"## {name}\n{' '.join(piles[name])}" for name in piles),
    "name last": lambda piles: "\n".join(f"{' '.join(piles[name])} ({name})" for name in piles),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_names_of_piles_are_read_in_any_order_and_case(layout):
    orders = [{name: PILES[name] for name in order} for order in permutations(PILES)]
    for piles in (*orders, EACH_PILE, dict(reversed(EACH_PILE.items()))):
        text = LAYOUTS[layout](piles)
        for saved in (text, text.lower(), f"My Tuesday game\r\n\r\n{text.upper()}\r\n"):
            assert canfield.loads(saved) == SEED_1, saved


@pytest.mark.parametrize(
    "text",
    [
        each_card(lambda card, _: f"{card.rank.name} of {card.suit.name}".title(), ", "),
        each_card(lambda card, _: f"{card.rank.letter} of {card.suit.name}", " "),
        each_card(lambda card, _: f"{card.rank.name}_of_{card.suit.name}".lower()),
        each_card(lambda card, _: f"{card.suit.name} {card.rank.name}", " "),
        each_card(lambda card, _: f"{card.suit.letter}{card.rank.letter}".replace("T", "10"), " "),
        each_card(lambda card, _: f"{card.suit.symbol}{card.rank.letter}", " "),
        each_card(lambda card, _: f"{card.rank.letter} {card.suit.symbol}", " "),
        "n,rank,suit\n" + each_card(lambda card, n: f"{n},{card.rank.letter},{card.suit.letter}"),
        "n,suit,rank\n" + each_card(lambda card, n: f"{n},{card.suit.letter},{card.rank.letter}"),
        each_card(lambda card, n: f"{n}) {card.rank.name} of {card.suit.name}"),
        each_card(lambda card, n: f"{n}. {card}", " "),
        each_card(lambda card, n: f"Card {n}: {card}"),
        each_card(lambda card, n: f"{card}\t{n}"),
        each_card(lambda card, n: f"{n}.0,{card}"),
        each_card(lambda card, n: f"#{n} {card}"),
        "#" + indexed(columns(PILES)),
        "card,pile\n" + "\n".join(f"{card},{name}" for name in PILES for card in PILES[name]),
        each_card(lambda card, _: f"- {card}"),
        f"$ cat deal.txt\n{LINE}\nme@home:~$ ",
        f"```\n{LINE}\n```",
        labelled(PILES | {"Reserve": PACK[12::-1]}).replace("Reserve", "Reserve (top first)"),
        labelled(PILES | {"Stock": PACK[:17:-1]}).replace("Stock", "Stock, bottom to top"),
        labelled(PILES | {"Reserve": [PACK[12], "(top)", *PACK[11::-1]]}),
        labelled(PILES).replace("Reserve", "Reserve (13 cards)").replace("Piles", "Piles 1-4"),
        labelled(EACH_PILE).replace("Pile 1", "Pile E").replace("Pile 3", "G"),
        columns(PILES).replace("Reserve,Base,Piles", "Reserve (13),Base card,Tableau piles"),
        "Reserve" + "," * 13 + "Base,Piles,,,,Stock\n" + ",".join(PACK),
        *(
            f"{title}\n{LINE}"
            for title in (
                "Reserve, base, piles, stock",
                "The one with a hard stock and a bad reserve",
                "Base: JD",
                "Jack of Spades",
                "C1,C2,C3",
                "Stock",
            )
        ),
    ],
    ids=short,
)
def test_other_ways_to_type_a_deal(text):
    assert canfield.loads(text) == SEED_1


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (columns(PILES).partition("\n")[2], "seem to be in a column for each pile"),
        (columns(PILES).replace("Reserve,Base,Piles,Stock", "A,B,C,D"), "a column for each pile"),
        (columns(PILES).replace("Piles", "Others"), "9H is in a column that names no pile"),
        (columns(PILES, " "), "unclear which column"),
        (columns(PILES).replace("Stock", "Stock reversed"), "unclear what 'reversed' says"),
        (labelled(PILES).replace("Stock", "Stock (reversed)"), "'reversed.*is not a card"),
        (f"Stock, reserve, base, piles\n{LINE}", "the cards are not in their columns"),
        ("Base,Reserve\n" + "\n".join(PACK), "the cards are not in their columns"),
        (each_card(lambda card, n: f"{n},{card},checked"), "line 1: 'checked' is not a card"),
        (
            columns({"v": PACK[:13], "w": PACK[13:18], "x": PACK[18:35], "y": PACK[35:]}),
            "a column for each pile",
        ),
        (labelled(PILES).replace("Reserve", "Hand"), "'Stock' names a pile that already has"),
        (labelled(PILES).replace("Reserve: ", ""), "unclear which pile"),
        (labelled(PILES | {"Piles": PACK[14:17], "Waste": PACK[17:18]}), "name the piles T1"),
        (labelled(EACH_PILE).replace("Pile 4", "Pile 5"), "there is no Pile 5"),
        (labelled(PILES) + "\nBase rank: queen", "more than one base rank"),
        (each_card(lambda card, n: f"{53 - n},{card}"), "line 2: the number 51 follows 52"),
        ("0. 6H\n" + each_card(lambda card, n: f"{n}. {card}"), "53 cards where 52"),
        (
            "\n".join(str(SEED_1).splitlines() + str(MID_GAME).splitlines()),
            "boards start on lines 1 and 10",
        ),
        ("“JS”".encode("utf-16-le"), "save it as UTF-8"),
        ("JS " * 300_000, "too many for a deal"),
    ],
    ids=short,
)
def test_what_is_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(CardproofError, match=cause):
        canfield.loads(text)


def test_a_typed_board_may_list_whole_foundations():
    rows = ["Foundations: JD QD JH", *str(MID_GAME).splitlines()[1:]]
    assert canfield.loads("\n".join(rows)) == MID_GAME


def test_a_position_file_takes_the_same_spellings_but_a_certificate_does_not():
    text = canfield.dumps(SEED_1)
    for spelling in "Jack of Spades", "SJ":
        assert canfield.loads(text.replace("JS", spelling)) == SEED_1
    for spelling in "Jack of Spades", "SJ", "??":
        with pytest.raises(CardproofError, match="is not a card"):
            parse_position(json.loads(text.replace("JS", spelling)), SEED_1.rules)


@pytest.mark.parametrize(
    "text",
    [LINE, labelled(PILES), columns(PILES), canfield.dumps(SEED_1), str(SEED_1)],
    ids=short,
)
def test_unseen_cards_keep_their_places_but_make_no_state(text, tmp_path):
    (path := tmp_path / "deal").write_text(text.replace("JS", "??").replace("8H", "??"))
    piles = read_piles(path.read_bytes(), SEED_1.rules)
    assert [card for card, _ in piles.reserve] == [None, *SEED_1.reserve[1:]]
    assert [card for card, _ in piles.stock] == [*SEED_1.stock[:-1], None]
    with pytest.raises(UnseenCardsError, match=r"has unseen cards.*`cardproof advise` plays"):
        canfield.load(path)


@pytest.mark.parametrize(
    ("text", "named", "rules"),
    [
        (f"# rules: solvitaire-strict\n{LINE}", "line 1 .*solvitaire-strict", "solvitaire-strict"),
        (f"\nUnder PySol rules\n{LINE}", "line 2 .*pysol", "pysol"),
        (f"# --rules pysol --draw 1\n{LINE}", "draw 1", canfield.Rules(draw=1, autofill=True)),
        (canfield.dumps(SEED_1).replace("{", '{"rules": "pysol",'), "pysol", "pysol"),
        (canfield.dumps(SEED_1).replace("{", '{"rules": {"draw": 1},'), "draw 1", "antic-draw1"),
    ],
    ids=short,
)
def test_other_rules_draw_a_warning_and_the_same_rules_none(text, named, rules):
    with pytest.warns(UserWarning, match=named):
        assert canfield.loads(text) == SEED_1
    assert canfield.loads(text, rules=rules).stock == SEED_1.stock


def test_pysolfcs_spellings_of_a_number():
    for spelled, number in ("#24", 24), ("# 1234-5678-9012", 123456789012), ("#ms7", "ms7"):
        assert canfield.deal(pysol=spelled) == canfield.deal(pysol=number)
    for bad in "-24", "#", "1-" * 21 + "1":
        with pytest.raises(CardproofError, match="a PySolFC game"):
            canfield.deal(pysol=bad)
