import csv
import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, canfield
from cardproof.canfield.formats.typed.pack import format_pack
from cardproof.canfield.validation import check_layout

FILES = Path(__file__).parent.parent / "data" / "deal-files"
EXPECTED = dict(list(csv.reader((FILES / "expected.csv").read_text().splitlines()))[1:])
SEED_1 = canfield.deal(seed=1)
PACK = (FILES / "clean.txt").read_text().split()
LINE = " ".join(PACK)
POSITION = json.loads((FILES / "position.json").read_text())

REFUSALS = {
    "duplicate-card.txt": r"JS is repeated; 6H is missing \(JS: line 1, card 1; .*card 52",
    "visible-cards-only.txt": "6 cards where 52 are needed",
    "unknown-card.txt": "line 2: '1X' is not a card",
    "empty.txt": "the file is empty",
    "position-53-cards.json": r"AS is repeated \(AS: reserve; AS: stock\)",
    "position-illegal-pile.json": "JH cannot lie on 9H in pile 1",
    "position-foundation-gap.json": "KD is on a foundation without QD",
    "position-no-base.json": "no foundation card gives the base rank",
}


def position(**changes):
    return json.dumps(POSITION | {key.replace("_", " "): value for key, value in changes.items()})


@pytest.mark.parametrize("name", EXPECTED)
def test_each_sample_gives_what_is_expected(name):
    if EXPECTED[name].startswith("refused"):
        with pytest.raises(CardproofError, match=f"{name}: .*{REFUSALS[name]}"):
            canfield.load(FILES / name)
    else:
        assert canfield.load(FILES / name) == SEED_1


@pytest.mark.parametrize(
    "content",
    [
        *(LINE.encode(codec) for codec in ("utf-16-le", "utf-16-be", "utf-32")),
        b"\xfe\xff" + LINE.encode("utf-16-be"),
        f"Zoë's deal\n{LINE} # café".encode("cp1252"),
        "\r".join(["# old Mac", *PACK]),
        "\t".join(PACK) + "\x1a",
        "\u00a0".join(f"“{card}”" for card in PACK),
        LINE.replace("H", "♥\ufe0f").replace("S", "♤"),
        json.dumps(PACK, indent=1),
        f"sep=;\nThe one with JD as base\n=====\n{LINE}",
        "card\n" + "\n".join(PACK),
        LINE.replace("JD", "\x1b[31mJD\x1b[0m"),
        f"```json\n// pasted\n{position()}\n```",
        "# saved on Tuesday\n" + position(),
        position(note="an extra key").encode("utf-16"),
        position(reserve=" ".join(PACK[:13]), waste=None),
    ],
    ids=lambda content: ascii(content[:16]),
)
def test_other_ways_to_save_a_deal(content):
    assert canfield.loads(content) == SEED_1


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"First deal\n{LINE}\nSecond deal\n{LINE}", "line 3: 'Second' is not a card"),
        (f"{LINE}\n{LINE}", "104 cards where 52 are needed"),
        ("\n".join(["1X", *PACK[1:]]), "line 1: '1X' is not a card"),
        ("Tuesday's deal\n" + " ".join(PACK[:-1]), "51 cards where 52 are needed; 6H is missing"),
        ("# only a comment", "holds no cards"),
        (b"PK\x03\x04\0\0\0\0\0\0", "not plain text"),
        (LINE + " " * 2**20, "larger than the limit of 1 MB"),
        ('{"stock":' + "[" * 500_000, "nested too deeply"),
        ('{"a":' + '["]",' * 100_000, "nested too deeply"),
        ("[" * 500_000, "is not a card"),
        ('{"stock": 1' + "0" * 5000 + "}", 'no "tableau piles"'),
        (position()[:-1], "line 1, column .*not valid JSON"),
        (position()[:-1] + ', "stock": []}', "'stock' is given more than once"),
        (position(reserve=[7]), "reserve: expected a list of cards"),
        (position(tableau_piles="9H JH KH AH"), "must be a list of lists"),
        (position(tableau_piles=[["9H"], ["JH"], ["KH"], ["AX"]]), "pile 4: 'AX' is not a card"),
        (position(tableau_piles=[["9H"], ["JH"], ["KH"], ["AH"], []]), "5 tableau piles"),
        (None, "expected the content of a file"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_a_refusal_names_its_cause(content, cause):
    with pytest.raises(CardproofError, match=cause):
        canfield.loads(content)


def test_the_first_foundation_card_gives_the_base_whatever_its_suit():
    stock = [card for card in POSITION["stock"] if card != "QC"]
    with pytest.raises(CardproofError, match="QC is on a foundation without JC"):
        canfield.loads(position(foundations=["JD", "QC"], stock=stock))


def test_a_space_is_filled_on_reading_only_under_automatic_filling():
    text = canfield.dumps(SEED_1.apply("JH>F"))
    assert canfield.loads(text).tableau[1] == ()
    filled = canfield.deal(seed=1, rules="pysol").apply("JH>F")
    assert canfield.loads(text, rules="pysol") == filled


def test_a_written_position_is_the_committed_format():
    assert json.loads(canfield.dumps(SEED_1)) == POSITION


@given(st.integers(0, 2**32 - 1), st.sampled_from(list(canfield.PRESETS)), st.data())
def test_what_is_written_reads_back(seed, rules, data):
    state = canfield.deal(seed=seed, rules=rules)
    assert canfield.loads(format_pack(state), rules=rules) == state
    for _ in range(data.draw(st.integers(0, 60))):
        if moves := state.legal_moves():
            state = state.apply(data.draw(st.sampled_from(moves)))
    assert canfield.loads(canfield.dumps(state), rules=rules) == state
    if (pack := format_pack(state)) is not None:
        assert canfield.loads(pack, rules=rules) == state


@st.composite
def damaged_samples(draw):
    content = (FILES / draw(st.sampled_from(list(EXPECTED)))).read_bytes()
    at = draw(st.integers(0, len(content)))
    return content[:at] + draw(st.binary(max_size=3)) + content[at + draw(st.integers(0, 8)) :]


json_values = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=3) | st.sampled_from(PACK),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)
odd_positions = st.dictionaries(st.sampled_from(list(POSITION)), json_values, max_size=2).map(
    lambda changes: position(**changes).encode()
)


@pytest.mark.parametrize(
    "contents", [st.binary(), st.text(), damaged_samples(), odd_positions], ids=range(4)
)
@given(data=st.data(), rules=st.sampled_from(list(canfield.PRESETS)))
def test_any_bytes_give_a_valid_state_or_a_one_line_refusal(contents, data, rules):
    try:
        state = canfield.loads(data.draw(contents), rules=rules)
    except CardproofError as error:
        assert len(str(error).splitlines()) == 1
    else:
        check_layout(state.rules, state._layout)
