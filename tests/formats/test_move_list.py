from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardproof import CardproofError, canfield
from cardproof.canfield.formats.typed.move_list import format_moves, parse_moves
from cardproof.canfield.formats.typed.replay import replay
from cardproof.cards import PACK

pytestmark = pytest.mark.filterwarnings(
    "ignore::cardproof.canfield.formats.typed.text.ReadingWarning"
)

moves = st.sampled_from(
    ["deal", "redeal", *(f"{card}>{to}" for card in PACK for to in ("F", "T1", "T2", "T3", "T4"))]
).map(canfield.Move.parse)


def read(content):
    return " ".join(str(listed.instruction) for listed in parse_moves(content))


def test_version_1_is_read_with_its_line_numbers():
    listed = parse_moves(Path(__file__).with_name("moves-v1.txt").read_bytes())
    assert [(str(move), line) for move, line, _ in listed] == [
        ("JH>F", 2),
        ("2C>T2", 3),
        ("deal", 3),
        ("deal", 3),
        ("deal", 4),
    ]


def test_a_report_with_boards_saved_by_the_first_release_is_read():
    listed = parse_moves(Path(__file__).with_name("report-v1.txt").read_bytes())
    end = replay(canfield.deal(seed=5, rules="solvitaire"), listed).positions[-1]
    assert (len(listed), end.foundation_cards) == (110, 12)


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("", ""),
        ("7h>f 10D > t2;Redeal", "7H>F TD>T2 redeal"),
        ("7♥ → T1, 7H to pile 3, 7H to foundation.", "7H>T1 7H>T3 7H>F"),
        ("1) 7H T4\r\n2) draw", "7H>T4 deal"),
        ('["deal", "TH>T1"]', "deal TH>T1"),
        ('{"verdict": "winnable", "moves": ["deal", "7H>F"]}', "deal 7H>F"),
        ("deal\r\n7H>F".encode("utf-16"), "deal 7H>F"),
    ],
)
def test_moves_as_people_type_them(typed, meant):
    assert read(typed) == meant


@pytest.mark.parametrize("typed", ["7H>T5", "7H>T12", "7H", "1H>F", "deal 3", "deal x0", "7H 8S"])
def test_what_is_not_clearly_a_move_is_refused_by_its_line(typed):
    with pytest.raises(CardproofError, match=r"line 2: .* is not a move"):
        parse_moves(f"deal\n{typed}")


def test_a_list_cannot_expand_without_limit():
    with pytest.raises(CardproofError, match="more than 100,000 moves"):
        parse_moves("deal x99 " * 2000)


def test_an_illegal_move_is_named_with_its_place_and_rule():
    with pytest.raises(CardproofError, match="line 2, move 3: cannot play 9H>T3: KH needs a black"):
        replay(canfield.deal(seed=1), parse_moves("deal x2\n9H>T3"))


@given(st.lists(moves), st.text(st.characters(exclude_characters="\0")))
def test_what_is_written_reads_back(line, comment):
    assert [move for move, *_ in parse_moves(format_moves(line, comment=comment))] == line


@given(st.binary() | st.text('7HT10>Ffdealx2 .,()#\n{}["'))
def test_any_bytes_give_moves_or_a_one_line_refusal(content):
    try:
        listed = parse_moves(content)
    except CardproofError as error:
        assert len(str(error).splitlines()) == 1
    else:
        assert all(line >= 1 and str(move) for move, line, _ in listed)
