"""Move lists as people type them: nothing like a move or a count is dropped in silence."""

import json

import pytest

from cardproof import CardproofError, canfield
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay
from support.laid_out import position

pytestmark = pytest.mark.filterwarnings("error")

SEED_7 = canfield.deal(seed=7, rules="solvitaire")
GAME = "5D>F deal deal deal 7D>T3"


def played(text, start=SEED_7, **options):
    return " ".join(str(move) for move, _ in replay(start, parse_moves(text), **options).moves)


@pytest.mark.parametrize(
    "text",
    [
        *(
            f"5D>F\n{deals}\n7D>T3"
            for deals in (
                "deal (x3)",
                "deal (3 times)",
                "Deal three times",
                "deal 3x",
                "3 x deal",
                "3 deals",
                "deal twice, then draw",
                "deal,x3",
                "deal until 7D shows",
                "flip, turn, dealt",
                "flipped nine cards",
                "stock: turned 3 cards, flip twice",
                "turn the stock 3 times",
            )
        ),
        *(
            f"5D up, deal x3, {move}"
            for move in (
                "7D on 8S",
                "7♦ onto the 8♠",
                "7D>8S",
                "Seven of Diamonds on Eight of Spades",
                "D7 -> S8",
                "7D>G",
                "7D from the waste to column 3",
                "7d to pile g",
                "move the 7 of diamonds to tableau 3",
            )
        ),
        "5D>F deal x3 7D>G",
        "My game\nTuesday 3 March\n=====\n5D>F\ndeal x3\n7D>T3",
        "The end\nWon once\n5D>F deal x3 7D>T3",
        "Moves: 5D>F, deal x3, 7D>T3",
        "Moves:\n- 5D>F\n- deal x3\n- 7D>T3",
        ",move\n0,5D>F\n1,deal\n2,deal\n3,deal\n4,7D>T3",
        "n\tcard\tto\n1\t5D\tF\n2\tdeal x3\n3\t7D\tT3",
        "n,move,time\n1,5D>F,10:01\n2,deal x3,10:02\n3,7D>T3,10:03",
        'date;Move;note\n3 May;5D>F;\n3 May;"deal; deal";fine\n3 May;deal;\n3 May;7D>T3;good',
        "move,card,to,from\n1,5D,F,\n2,deal x3,waste,stock\n3,7D,3,waste",
        "action,card,target,count\nplay,5D,foundation,1\ndeal,,,3\nmove,7D,T3,1",
        "n,move\n1,5D>F\n2,deal,x3\n3,7D>T3",
        '# my game\n["5D>F", "deal", "deal", "deal", "7D>T3"]',
        "1. 5D>F 2. deal 3. deal 4. deal 5. 7D>T3",
        "Move 1: 5D>F\nMove 2: deal x3\nMove 3: 7D>T3",
        "#1 5D>F\n#2 deal x3\n#3 7D>T3",
        "(venv) me@home:~/cards$ cat game.txt\n5D>F\ndeal x3\n7D>T3\n(venv) me@home:~/cards$",
        "> 5D>F\n> deal x3\n> 7D>T3",
        "Verdict: winnable\n         5D>F\nResult:  winnable\n         deal x3, 7D>T3",
        "Review:  Move 7 lost the game. This keeps the win: deal x4,\n6S>F.\n5D>F deal x3 7D>T3",
        "6S>F.\nMoney:   net -$45.\n\n1. 5D>F\n2. deal x3, 7D>T3",
        "         6S>F.\nMoney:   net -$45.\n\n  1. 5D>F\n  2. deal x3, 7D>T3",
    ],
)
def test_other_ways_to_type_a_game(text):
    assert played(text) == GAME


@pytest.mark.parametrize(
    ("text", "moves", "warning"),
    [
        ("", "", "holds no moves"),
        ("# my game", "", "holds no moves"),
        ('{"moves": []}', "", "holds no moves"),
        ("5D>F\n#2 deal x3", "5D>F", "line 2: .* in a comment"),
        ("#N/A,5D>F\ndeal", "deal", "line 1: .* in a comment"),
        ("deal (three)", "deal", "in a note"),
        ("deal (x100)", "deal", "in a note"),
        ("deal #3", "deal", "line 1: .* in a comment"),
        ("5D>F (then deal x3)", "5D>F", "line 1: .* in a note"),
        ("5D>F (deal)", "5D>F", "in a note"),
        ("As played on Tuesday\n5D>F", "5D>F", "in the title"),
        ("Latest first\n5D>F", "5D>F", "line 1: .* in the title"),
        ("5D>F # then I flipped a few", "5D>F", "in a comment"),
        ("5D>F\nMistake: had to undo this", "5D>F", "line 2: .* in a comment"),
        ("5D>F\nturn 3", "5D>F", "line 2"),
        ("move,better\n5D>F,deal x3", "5D>F", "line 2: .* in a comment"),
        ("5D from the waste to foundation", "5D>F", "5D is played, but it does not come from"),
        ("dael\n5D>F", "5D>F", "line 1: .* in the title"),
        ("first I played 5D\ndeal", "deal", "in the title"),
        ("Verdict: winnable\n\nMine: 5D>F\ndeal", "deal", "line 3 is taken for a remark"),
    ],
)
def test_what_is_left_out_draws_a_warning(text, moves, warning):
    with pytest.warns(UserWarning, match=warning):
        assert played(text) == moves


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"deal {n}", "could count cards or deals") for n in ("3", "(3)", "3.", "3) 5D>F")),
        ("3 deal", "'3 deal' is not a move"),
        ("1,5D>F\n3,deal\n1,7D>T3", "is not a move"),
        ("deal\nx3", "line 2: 'x3' is not a move"),
        ("5X>F\ndeal", "line 1: '5X>F' is not a move"),
        ("Deal: 3\n5D>F", "line 1"),
        ("My game", "'My game' is not a move"),
        ("5D>F\nMy second game\ndeal", "line 2"),
        ("Verdict: winnable\n         5D>T9", "line 2: '5D>T9' is not a move"),
        ("5D>F\nNote: good\nflop\ndeal", "line 3: 'flop' is not a move"),
        ("5D>F\nflip 4 cards", "a deal turns 3 cards, not 4"),
        ("8H on 9S", "9S is not on top of a tableau pile"),
        ("8H to the space", "there is no space"),
        ("deal until 6D shows", "no deal brings that card"),
        (json.dumps({"moves": ["deal"] * 100_001}), "more than 100,000 moves"),
    ],
    ids=lambda value: value[:30],
)
def test_what_is_ambiguous_is_refused_with_the_cause(text, cause):
    with pytest.raises(CardproofError, match=cause):
        played(text)


def test_a_number_after_a_deal_may_begin_the_next_move():
    listed = parse_moves("deal 10♥ T2 deal, 7. deal 2 of clubs up")
    assert " ".join(str(move) for move, *_ in listed) == "deal TH>T2 deal deal 2C>F"


def test_dealing_until_a_card_shows_cannot_expand_without_limit(monkeypatch):
    monkeypatch.setattr("cardproof.canfield.formats.typed.replay.MOST_MOVES", 100)
    with pytest.raises(CardproofError, match="the list has more than"):
        played("deal until 7D shows, deal until 4S shows\n" * 10)


def test_a_card_on_a_foundations_top_goes_up_and_one_of_two_spaces_must_be_named():
    start = position("KH", "KS", "KD", waste="QC")
    assert played("QC on JC", start) == "QC>F"
    assert played("QC to the empty space", start) == "QC>T4"
    with pytest.raises(CardproofError, match="more than one space"):
        played("QC to a space", position("KH", "KS", waste="QC"))


def test_among_pile_letters_f_is_whichever_is_legal_and_refused_if_both_are():
    start = position("KS", "KH", stock="JC", waste="QC QD")
    assert played("QD>E QC>F", start) == "QD>T1 QC>T2"
    start = position("KS", "KH", waste="QC QD")
    assert played("QD>T1 QC>F", start) == "QD>T1 QC>F"
    with pytest.raises(CardproofError, match="write QC>T2, or QC to foundation"):
        played("QD>E QC>F", start)


def test_with_auto_deal_a_deal_is_a_click_on_the_stock():
    start = canfield.deal(pysol=6)
    assert played("deal x2, KH>T3", start, auto_deal=True) == "deal deal deal KH>T3"
    for last_click in "deal", "redeal":
        end = replay(start, parse_moves(f"deal x11, {last_click}"), auto_deal=True).positions[-1]
        assert end == start.apply("deal")
