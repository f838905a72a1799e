"""The command as a process, with and without a terminal."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from cardproof.canfield import Rules, deal
from cardproof.canfield.deals import seed_pack
from cardproof.playing.canfield.save_format import decode
from support.rule_sets import UNKNOWN_DRAW
from support.terminal import PLAY, in_terminal


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("canfield", "needs a terminal"),
        ("burt", "needs a terminal"),
        ("canfield --rules fair", "unknown rules 'fair'"),
        ("burt --rules antic", "unknown rules 'antic'"),
        ("canfield --seed -1", "--seed"),
        ("canfield --seed 1 --winnable", "cannot go with --seed"),
        ("canfield --pysol 1 --winnable", "cannot go with --pysol"),
        ("canfield --pysol 1 --file a", "only one source"),
        ("canfield --pysol 0", "a PySolFC game is a number from 1"),
        ("canfield --file missing.txt", "missing.txt"),
        ("canfield --file -", "needs a path"),
        (f"canfield --draw {UNKNOWN_DRAW}", "--draw"),
    ],
)
def test_a_refusal_is_one_line_and_exit_2(arguments, cause, data_folder):
    run = subprocess.run([*PLAY, *arguments.split()], capture_output=True, text=True, input="")
    assert (run.returncode, run.stdout, run.stderr.count("\n")) == (2, "", 1)
    assert cause in run.stderr
    assert not data_folder.exists()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_game_survives_being_killed():
    with in_terminal("canfield", "--seed", "1", "--rules", "antic") as (_, expect):
        expect("-$45")
        expect("-$40", after="fb")
    with in_terminal("canfield") as (process, expect):
        expect("resumed, after 1 move")
        expect("Running total: -$40. Saved: 1 unfinished game.", after="\x03")
        assert process.wait(60) == 0


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_sources_and_the_rule_flags_reach_the_game(data_folder):
    with in_terminal("canfield", "--pysol", "#7", "--draw", "1") as (_, expect):
        expect("PySolFC 7")
    Path("mine.txt").write_text("# rules: solvitaire\n" + " ".join(map(str, seed_pack(3))))
    with in_terminal("canfield", "--file", "mine.txt", "--groups", "any") as (_, expect):
        expect("names other rules")
        expect("A file shows every card", after="\r")
    saved = decode((data_folder / "canfield.json").read_bytes())
    assert [game.state for game in saved.unfinished] == [
        deal(pysol=7, rules=Rules(draw=1, autofill=True)),
        deal(seed=3, rules=Rules(groups="any")),
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_save_with_an_unknown_rule_is_exit_2_and_keeps_the_total(data_folder):
    known = (Path(__file__).parents[1] / "data" / "canfield-save-v1.json").read_bytes()
    newer = known.replace(b'"draw"', b'"jokers": 2, "draw"', 1)
    data_folder.mkdir()
    (save := data_folder / "canfield.json").write_bytes(newer)
    with in_terminal("canfield", "--seed", "3", "--rules", "antic") as (process, expect):
        expect("the rule 'jokers' is unknown to this release; upgrade cardproof")
        assert process.wait(60) == 2
    assert save.read_bytes() == newer


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(
    ("game", "name"),
    [("canfield", "SIGTERM"), ("burt", "SIGTERM"), ("burt", "SIGHUP"), ("canfield", "SIGINT")],
)
def test_a_signal_gives_the_terminal_back(game, name):
    import termios

    number, terminal = getattr(signal, name), os.openpty()
    before = termios.tcgetattr(terminal[1])
    with in_terminal(game, "--seed", "1", terminal=terminal) as (process, expect):
        expect("Quit")
        assert termios.tcgetattr(terminal[1]) != before
        process.send_signal(number)
        expect("\x1b[?1049l")  # it leaves the alternate screen
        assert process.wait(60) == (130 if name == "SIGINT" else -number)
        assert termios.tcgetattr(terminal[1]) == before
    for end in terminal:
        os.close(end)


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_game_ends_when_its_terminal_hangs_up():
    ours, theirs = os.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen([*PLAY, "burt"], env=os.environ | {"TERM": "xterm"}, **streams) as game:
        os.close(theirs)
        os.read(ours, 1)
        os.close(ours)
        game.send_signal(signal.SIGHUP)
        try:
            assert game.wait(30) == -signal.SIGHUP
        finally:
            game.kill()


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_a_terminal_without_suit_symbols_gets_letters():
    options = "canfield", "--seed", "1", "--rules", "antic"
    with in_terminal(*options, PYTHONIOENCODING="ascii") as (_, expect):
        seen = expect("End game")
    assert seen.isascii() and b"+---" in seen and b"\\u" not in seen
