"""`cardproof advise` asking for each card."""

import json
import os
import signal
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest

from cardproof import advise, canfield
from cardproof.player.games import turns
from cardproof.words import gain

OPENING = "JD\n9H JH KH AH\n2C\n"
CARDPROOF = Path(sys.executable).with_name("cardproof")


@cache
def game(seed, rules):
    """What someone with this deal would type, the advice that is due, and the last view."""
    state = canfield.deal(seed=seed, rules=rules)
    base = () if state.rules.fixed_base else state.foundations
    opening = sum(base + state.tableau, ()) + state.reserve[0 if state.rules.open_reserve else -1 :]
    answers, lines = [" ".join(map(str, opening))], []
    for view, moves, _ in turns(state, lambda view: (advise(view).moves, None)):
        lines.append(list(map(str, moves)))
        for move in moves:
            sources, state = view.turns_up(move), state.apply(move)
            if sources:
                pile = state.reserve if sources == ("reserve",) else state.waste
                answers.append(" ".join(map(str, pile[-len(sources) :])))
            view = view.follow(move, state)
    return answers, list(filter(None, lines)), view


def advice_in(ended):
    return [moves for line in ended.out.splitlines() if (moves := json.loads(line)["moves"])]


def resumed(shell, tmp_path, printed, *more, stdin=""):
    """Does what the printed position says."""
    saved = printed[printed.index("# Stopped") :]
    (tmp_path / "saved").write_text(saved)
    line = saved.splitlines()[1].lstrip("# ").replace("FILE", str(tmp_path / "saved"))
    return shell(line, *more, stdin=stdin)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("seed", "rules"), [(2, "antic"), *((3, name) for name in canfield.PRESETS)]
)
def test_a_whole_game_is_that_of_the_fair_player(shell, seed, rules):
    answers, lines, end = game(seed, rules)
    ended = shell(f"cardproof advise --json --rules {rules}", stdin="\n".join(answers))
    assert (ended.status, advice_in(ended)) == (0, lines)
    assert ended.err.rstrip().endswith(f"{gain(end.net)}.")


@pytest.mark.parametrize("told", [1, 5, -1])
def test_a_stopped_game_goes_on_from_the_printed_position(shell, tmp_path, told):
    answers, lines, _ = game(2, "antic")
    first = shell("cardproof advise --json", stdin="\n".join(answers[:told]))
    second = resumed(shell, tmp_path, first.err, "--json", stdin="\n".join(answers[told:]))
    assert "warning" not in second.err
    assert advice_in(first)[:-1] + advice_in(second) == lines


@pytest.mark.parametrize("rules", ["rainfall", "storehouse", "chameleon", "superior"])
def test_a_relative_goes_on_from_its_last_pass(shell, tmp_path, rules):
    answers, lines, _ = game(3, rules)
    first = shell(f"cardproof advise --json --rules {rules}", stdin="\n".join(answers[:-1]))
    second = resumed(shell, tmp_path, first.err, "--json", stdin=answers[-1])
    assert "warning" not in second.err
    assert advice_in(first)[:-1] + advice_in(second) == lines


@pytest.mark.parametrize(
    ("rules", "typed", "said"),
    [
        ("storehouse", "2C", "2C starts on its foundation"),
        ("storehouse", "3C", "The cards in piles T2, T3, T4:"),
        ("chameleon", "AC 3C", "The cards in piles T2, T3:"),
        ("chameleon", "AC 3C", "Reserve: ?? x11 ??"),
        ("superior", "AC 2C 3C 4C 5C", "The 13 cards of the reserve, top card last:"),
        ("superior", "AC 2C 3C 4C 5C 6C", "The rest of the reserve, 12 cards"),
    ],
)
def test_the_opening_questions_follow_the_rules(shell, rules, typed, said):
    assert said in shell(f"cardproof advise --rules {rules}", stdin=typed).out


@pytest.mark.parametrize(
    ("slip", "words"),
    [
        ("8H 3X 5D", "'3X' is not a card"),
        ("8H 3 5D", "'3' is not a card"),
        ("?? ?? 5D", "'??' is not a card"),
        ("8H 8H 5D", "8H is given twice"),
        ("8H KH 5D", "KH was already seen in T3"),
        ("8H 3C 4D\nundo", "Undone"),
        ("8D\nu\n", "Undone"),
        ("8H 3C\0", "Not taken"),
    ],
)
def test_a_slip_leaves_no_trace(shell, slip, words):
    clean = shell("cardproof advise", stdin=f"{OPENING}8H 3C 5D\n").out
    ended = shell("cardproof advise", stdin=f"{OPENING}{slip}\n8♥, three of clubs\r\n5 d\n")
    assert (ended.status, words in ended.out) == (0, True)
    assert ended.out.partition("# Stopped")[2] == clean.partition("# Stopped")[2] != ""


def test_an_answer_does_not_run_on_past_a_move(shell):
    ended = shell("cardproof advise --rules antic-draw1", stdin="JD 9H JH KH AH 2C 6D\n")
    assert "there are moves to play before 6D can show" in ended.out


def test_half_an_answer_is_not_lost(shell, tmp_path):
    assert "began: 8H 3C\n" in shell("cardproof advise", stdin=f"{OPENING}8H 3C\nquit\n5D").out
    printed = shell("cardproof advise", stdin="JD 9H JH KH AH").out
    assert "reserve is face up" in resumed(shell, tmp_path, printed).err
    assert "1. deal" in resumed(shell, tmp_path, printed.replace("x12 ??", "x12 2C")).out


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_at_a_terminal_the_last_card_can_be_undone_and_ctrl_c_keeps_the_position():
    answers, _, _ = game(3, "antic-draw1")
    keyboard, terminal = os.openpty()
    words = [CARDPROOF, "advise", "--rules", "antic-draw1"]
    with subprocess.Popen(words, stdin=terminal, stdout=subprocess.PIPE, text=True) as process:
        try:
            os.write(keyboard, "\n".join([*answers, "undo\n"]).encode())
            assert any("Enter to finish, or undo: Undone" in line for line in process.stdout)
            process.send_signal(signal.SIGINT)
            assert "# Stopped" in process.stdout.read()
            assert process.wait(60) == 130
        finally:
            process.kill()
            os.close(keyboard)
            os.close(terminal)
