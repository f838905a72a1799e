"""`cardproof advise` on a deal or a file."""

import json
from functools import reduce

import pytest

from cardproof import advise, canfield
from cardproof.canfield import State, View
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay
from cardproof.display.canfield.advice import step_lines
from cardproof.player.games import turns

START = canfield.deal(seed=1)
TABLE = "Base: JD\nTableau: 9H JH KH AH\nReserve: ?? x12 2C\nStock: ?? x34\n"


def advised(view, effort=1):
    advice = advise(view, effort)
    return list(map(str, advice.moves)), advice.expected_net


def answer(ended):
    assert (ended.status, ended.err) == (0, "")
    return ended.json["moves"], ended.json["expected_net"]


@pytest.mark.parametrize("form", ["", "--json"])
def test_no_output_depends_on_an_unseen_card(shell, form):
    view = View.of(canfield.deal(seed=1, rules="antic-draw1"))
    line = f"cardproof advise --rules antic-draw1 --file - {form}"
    first, second = (shell(line, stdin=canfield.dumps(view.sample(seed=n))) for n in (1, 2))
    assert first == second
    assert first.out.count("??") >= len(view.unseen)


def test_a_seed_is_advised_on_what_its_moves_showed(shell):
    moves = ["JH>F", "2C>T2", *["deal"] * 12]
    ended = shell("cardproof advise --seed 1 --after - --json --effort 2", stdin=" ".join(moves))
    assert answer(ended) == advised(View.of(START, moves), 2)
    assert ended.json["turns_up"] == ["reserve"]


@pytest.mark.parametrize(
    "text",
    [
        TABLE,
        TABLE.replace("?? x12", "?? " * 12).replace(" x34", "\u00d734"),
        "?? x12 2C JD 9H JH KH AH ?? x34",
        json.dumps(
            {
                "tableau piles": [["9H"], ["JH"], ["KH"], ["AH"]],
                "foundations": ["JD"],
                "reserve": ["??"] * 12 + ["2C"],
                "stock": ["??"] * 34,
            }
        ),
    ],
    ids=["counted", "spelt", "pack", "position"],
)
def test_each_kind_of_file_may_have_unseen_cards(shell, text):
    ended = shell("cardproof advise --file - --json", stdin=text)
    assert answer(ended) == advised(View.of(START))
    refused = shell("canfield-solve --file -", stdin=text)
    assert (refused.status, "cardproof advise" in refused.err) == (2, True)


def test_a_whole_file_is_taken_as_seen_only_on_request(shell):
    line, text = "cardproof advise --file -", canfield.dumps(START)
    assert "--as-seen" in shell(line, stdin=text).out
    assert "??" not in shell(line, "--as-seen", stdin=text).out


@pytest.mark.parametrize("form", ["", "--json"])
def test_the_output_reads_back_as_a_position_and_as_moves(shell, tmp_path, form):
    deals = ["deal"] * 12
    line = "cardproof advise --seed 1 --after -"
    printed = shell(line, *form.split(), stdin=" ".join(deals)).out
    moves, net = advised(View.of(START, deals))
    again = shell("cardproof advise --file - --json", stdin=printed).json
    assert (again["moves"], again["expected_net"]) == (moves, net)
    played = replay(reduce(State.apply, deals, START), parse_moves(printed, START.rules))
    assert [str(move) for move, _ in played.moves] == moves


@pytest.mark.parametrize("rules", ["solvitaire", "antic-draw1"])
def test_the_steps_of_a_whole_game_lead_where_the_moves_do(rules):
    state = start = canfield.deal(seed=2, rules=rules)
    for view, moves, _ in turns(start, lambda view: (advise(view).moves, None)):
        if moves:
            listed = parse_moves("\n".join(step_lines(view, moves)), start.rules)
            assert replay(state, listed).positions[-1] == (
                state := reduce(State.apply, moves, state)
            )
    assert state.foundation_cards > 1


def test_moves_may_follow_a_file_until_they_turn_up_an_unseen_card(shell, tmp_path):
    (tmp_path / "table").write_text(TABLE)
    line = f"cardproof advise --json --after - --file {tmp_path / 'table'}"
    assert answer(shell(line, stdin="JH>F")) == advised(View.of(START, ["JH>F"]))
    for moves, flags, cause in (
        ("JH>F 2C>T2", [], "move 2: cannot play 2C>T2: it turns up a card given as ??"),
        ("JS>F", [], "JS has not been turned up"),
        ("JH>F", ["--auto-deal"], "move 1: cannot play deal: it turns up"),
    ):
        assert cause in shell(line, *flags, stdin=moves).err


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("9H", "??", "line 2, card 1: the tableau is face up"),
        ("?? x12 2C", "?? 2C ?? x11", "line 3, card 13: the top of the reserve is face up"),
        ("x34", "x31\nWaste: 8H 3C ??", "the top of the waste is face up"),
        ("JD", "??", "a foundation is face up"),
        ("x34", "x33", "51 cards, seen or not, where 52 are needed (13 in the reserve, 33 in"),
        ("2C", "9H", "9H is repeated (line 2, card 1; line 3, card 13)"),
        ("Tableau: 9H JH KH AH", "T1: 9H JH\nT2: KH\nT3: AH", "JH cannot lie on 9H"),
        ("x12 2C\nStock: ?? x34", "x13 2C\nStock: ?? x33", "give the reserve 13 cards, not 14"),
    ],
)
def test_an_impossible_position_is_refused(shell, old, new, cause):
    ended = shell("cardproof advise --file -", stdin=TABLE.replace(old, new))
    assert (ended.status, ended.out) == (2, "")
    assert cause in ended.err


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--after moves.txt", "name a deal"),
        ("--seed 1 --as-seen", "--as-seen needs --file"),
        ("--file - --ask", "only one of"),
        ("--seed 1 --effort 11", "--effort"),
    ],
)
def test_flags_that_make_no_sense_are_refused(shell, flags, cause):
    ended = shell(f"cardproof advise {flags}")
    assert (ended.status, ended.out, cause in ended.err) == (2, "", True)
