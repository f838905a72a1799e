"""The adviser keeps a whole game: own moves, old slips, joining, saving and looking back."""

import json
import os
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from cardproof import advise, canfield
from cardproof.canfield import View
from cardproof.playing.real_cards import store
from cardproof.playing.real_cards.record import Record
from cardproof.playing.store import data_folder
from support.following import any_view
from support.positions import any_position, sweeps
from support.rule_sets import any_rules

DATA = Path(__file__).parents[1] / "data"
OPENING = "JD\n9H JH KH AH\n2C\n"


def saved():
    return store.decode((data_folder() / "advise.json").read_bytes())


def record_of(state, view, moves_from):
    """With the last state, after playing what `moves_from` gives for each view."""
    start, moves, cards = view, [], []
    while line := moves_from(view):
        for move in line:
            sources, state = view.turns_up(move), state.apply(move)
            pile = state.reserve if sources == ("reserve",) else state.waste
            shown = [
                card for card in pile[-3 if "stock" in sources else -1 :] if card in view.unseen
            ]
            cards += shown[len(shown) - len(sources) :]
            moves.append(move)
            view = view.follow(move, state)
    return Record(start, tuple(moves), tuple(cards)), state


def unturned(view, state):
    piles = (getattr(state, name)[::-1] for name in ("reserve", "stock", "waste"))
    return tuple(card for pile in piles for card in pile if card in view.unseen)[:-1]


def typed_game(seed, rules, sees="all"):
    """The answers of an advised game, and the cards that it never turns up."""
    start = canfield.deal(seed=seed, rules=rules)
    record, end = record_of(start, View.of(start, sees=sees), lambda view: advise(view).moves)
    opening = [*sum(start.foundations + start.tableau, ()), start.reserve[-1]]
    lines = partial(map, str)
    return "\n".join([*lines(opening), *lines(record.cards), ""]), [
        *lines(unturned(record.view, end))
    ]


@sweeps(60)
def test_the_deal_is_rebuilt_from_any_record_and_its_unturned_cards(rng):
    start = any_position(rng, any_rules(rng))
    view = any_view(rng, start) if rng.random() < 0.5 else View.of(start, sees="top")

    def any_move(view):
        legal = view.legal_moves()
        return [rng.choice(legal)] if legal and rng.random() < 0.97 else []

    record, end = record_of(start, view, any_move)
    told = Record(view, record.moves, record.cards, True, unturned(record.view, end))
    assert told.deal() == start
    assert store.decode(store.encode((record, told))) == (record, told)


def test_your_own_move_replaces_the_advice(shell):
    ended = shell("cardproof advise --rules antic", stdin=f"{OPENING}jh to foundation, 2c>t2\n7d\n")
    assert "You played: JH>F, 2C>T2" in ended.out and "The new top of the reserve: 7d" in ended.out
    assert list(map(str, saved()[-1].moves)) == ["JH>F", "2C>T2"]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("9H>T2", "cannot play 9H>T2"),
        ("deal, deal", "first say which card deal turned up"),
        ("deal\nJH>F", "first name the 3 new cards dealt"),
        ("did 4", "the advice has 1 step, not 4"),
        ("did two", "'two' is not a whole number"),
        ("fix 5S 6S", "5S has not been typed"),
        ("fix JH", "fix takes the card as you typed it"),
    ],
)
def test_a_command_that_cannot_be_done_is_refused_with_its_cause(shell, typed, words):
    ended = shell("cardproof advise", stdin=f"{OPENING}{typed}\n")
    assert (ended.status, words in ended.out) == (0, True)


def test_the_first_steps_of_the_advice_can_be_taken_alone(shell):
    shell("cardproof advise --rules antic-draw1", stdin=f"{OPENING}did 1\n")
    first = advise(saved()[-1].start).moves[0]
    assert saved()[-1].moves[0] == first and len(saved()[-1].moves) == 1


def test_an_old_slip_is_mended_without_undoing_what_came_after(shell):
    answers, _ = typed_game(3, "classic")
    lines = answers.splitlines()
    shell("cardproof advise --rules classic", stdin="\n".join(lines[:40]))
    clean = saved()[-1]
    wrong = next(card for card in canfield.deal(seed=3).reserve if card in clean.view.unseen)
    slip = [*lines[:10], str(wrong), *lines[11:40], f"fix {wrong} {lines[10]}"]
    assert (
        f"{wrong} is now {lines[10]}."
        in shell("cardproof advise --rules classic", stdin="\n".join(slip)).out
    )
    assert saved()[-1] == clean


def test_a_slip_found_by_its_card_turning_up_keeps_the_advice_that_was_played(shell):
    ended = shell("cardproof advise", stdin=f"{OPENING}8H 3C 5D\n3C\nfix 3C 8C\n3C 4C 5C\n")
    assert "type fix 3C and the card that it really was" in ended.out
    assert " ".join(map(str, saved()[-1].cards)) == "8H 8C 5D 3C 4C 5C"


def test_moves_that_a_slip_made_impossible_are_named_and_taken_back(shell):
    ended = shell("cardproof advise", stdin=f"{OPENING}JH>F\nfix JH 5H\n")
    assert "With the real card, JH>F was illegal" in ended.out and saved()[-1].moves == ()


def test_a_game_is_joined_in_its_middle(shell):
    answers = "join\n7c\n9c 7h\nks qd\n-\n4d\n5s\n13\n2d\n6\n2h 3h\n"
    assert "Not taken" not in shell("cardproof advise --sees top", stdin=answers).out
    assert saved()[-1].start == View(
        foundations=["7C 8C 9C", "7H", "", ""],
        tableau=["KS QD", "", "4D", "5S"],
        reserve="?? " * 12 + "2D",
        waste="?? ?? ?? ?? 2H 3H",
        stock="?? " * 25,
        sees="top",
    )


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ("7c\n9c 8c", "a suit has one foundation"),
        ("7c\n9c\n8c", "8C is on its foundation"),
        ("7c\n9c\n2s\n3s\n4s\n5s\n14", "the answer is 11 to 13, not 14"),
        ("7c\n9c\n2s 9h", "9H cannot lie on 2S"),
        ("7c\nfix 7c 8c", "fix works once"),
        ("7c\n9c\n7c\nquit", "You had told:\n\nBase: 7C\nFoundations: 9C"),
    ],
)
def test_an_impossible_game_is_not_joined(shell, answers, words):
    refusal = shell("cardproof advise", stdin=f"join\n{answers}\n").out.partition("Not taken")[2]
    assert words in refusal


def test_a_game_saves_itself_and_is_resumed_with_its_undo(shell):
    answers, _ = typed_game(3, "casino")
    lines = answers.splitlines()
    shell("cardproof advise --rules casino", stdin=f"{answers}\n")
    assert (
        "advise --resume"
        in shell("cardproof advise --rules casino", stdin="\n".join(lines[:15])).out
    )
    shell("cardproof advise --resume", stdin="\n".join(["undo", *lines[14:], "", ""]))
    first, second = saved()
    assert first == second and first.has_ended


def test_the_last_advice_can_be_resumed_stopped_or_replaced(shell):
    answers, _ = typed_game(2, "solvitaire")
    last = shell("cardproof advise --rules solvitaire", stdin=f"{answers}quit\n").out
    assert "the game is won" in last and not saved()[-1].has_ended
    assert "sure to win" in shell("cardproof advise --resume").out
    stopped = shell("cardproof advise --resume", stdin="end\n").out
    assert "you stop with" in stopped and not saved()[-1].view.is_won

    answers, _ = typed_game(1, "classic")
    shell("cardproof advise --rules classic", stdin=answers)
    before = saved()[-1]
    own = advise(before.view).moves[:1]
    assert "Not taken" not in shell("cardproof advise --resume", stdin=f"{own[0]}\n").out


def test_it_ends_with_the_game_though_a_program_holds_its_pipe_open():
    words = [Path(sys.executable).with_name("cardproof"), "advise", "--rules", "casino"]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as adviser:
        adviser.stdin.write(typed_game(3, "casino")[0].encode())
        adviser.stdin.flush()
        assert adviser.wait(timeout=60) == 0


def test_a_joined_game_is_judged_from_where_it_was_joined(shell):
    answers = "join\nac\nkc kh ks 9d\nkd\n-\n-\n-\n3\nqd\n0\nend\njd\nr\n"
    printed = " ".join(shell("cardproof advise", stdin=answers).out.split())
    assert printed.count("starts where you joined it") == 2 and "could have been won" in printed


def test_the_first_version_of_the_save_is_resumed(shell):
    data_folder().mkdir()
    shutil.copy(DATA / "advise-save-v1.json", data_folder() / "advise.json")
    assert [(it.start.sees, it.has_ended) for it in saved()] == [("all", True), ("top", False)]
    assert store.encode(saved()) == (DATA / "advise-save-v1.json").read_bytes()
    assert "classic" in shell("cardproof advise --resume").out


@pytest.mark.parametrize("damage", [{"moves": "redeal"}, {"cards": "AS AS"}, {"unturned": "AS"}])
def test_a_damaged_save_is_set_aside(shell, damage):
    document = json.loads((DATA / "advise-save-v1.json").read_text())
    document["games"][-1] |= damage
    data_folder().mkdir()
    (data_folder() / "advise.json").write_text(json.dumps(document))
    ended = shell("cardproof advise --resume")
    assert ended.status == 2 and "is damaged" in ended.err and "nothing to resume" in ended.err
    assert (data_folder() / "advise-damaged.json").exists()


@pytest.mark.parametrize(
    ("seed", "rules", "sees", "words"),
    [(5, "solvitaire", "top", "could not have been won"), (1, "casino", "all", "could not have")],
)
def test_at_the_end_it_says_whether_the_deal_could_have_been_won(shell, seed, rules, sees, words):
    answers, rest = typed_game(seed, rules, sees)
    typed = f"{answers}r\n{' '.join(rest)}\nr\n\n"
    ended = shell(f"cardproof advise --rules {rules} --sees {sees}", stdin=typed)
    before, _, after = " ".join(ended.out.split()).partition(words)
    assert "Not taken" not in ended.out and "never turned up" in before
    assert "you made no clear mistake" in before and "lost from the start" in after
    assert saved()[-1].deal() == canfield.deal(seed=seed, rules=rules)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("typed", "rules", "sees"),
    [(f"poker\nClassic\nonly the top\n{OPENING}", "classic", "top"), (OPENING, "antic", "all")],
)
def test_at_a_terminal_it_asks_which_game_you_play(typed, rules, sees):
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, f"{typed}quit\n".encode())
        words = [Path(sys.executable).with_name("cardproof"), "advise"]
        printed = subprocess.check_output(words, stdin=terminal, text=True, timeout=60)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert "Which game do you play?" in printed
    assert (saved()[-1].start.rules.name, saved()[-1].start.sees) == (rules, sees)
