import re
from functools import reduce

import pytest

from cardproof import __version__, canfield
from cardproof.canfield.formats.typed.move_list import parse_moves
from cardproof.canfield.formats.typed.replay import replay as play_list
from cardproof.display.canfield.steps import steps_of
from support.rule_sets import UNKNOWN_DRAW

HARD = "--seed 45 --rules antic-draw1 --time-limit 0.000001"


def replay(state, moves):
    return reduce(canfield.State.apply, moves, state)


def test_json_holds_a_win_that_replays(shell):
    ended = shell("canfield-solve --seed 1 --json")
    report = ended.json
    assert ended.status == 0
    assert replay(canfield.deal(seed=1), report["moves"]).is_won
    assert canfield.Rules(**report["rule_fields"]) == canfield.PRESETS["antic"]
    expected = {"verdict": "winnable", "rules": "antic", "version": __version__, "net": 450}
    assert (expected | {"foundation_cards": 52, "best_proved": True}).items() <= report.items()
    assert {"states", "seconds", "backend"} <= report.keys()


@pytest.mark.parametrize("flags", ["", "--boards"])
@pytest.mark.parametrize("rules", ["antic", "solvitaire"])
def test_the_printed_line_is_plain_text_and_wins(shell, rules, flags):
    text = shell(f"cardproof solve --seed 1 --rules {rules} {flags}").out
    assert text.isascii() and "\x1b" not in text
    assert "Verdict: winnable" in text and "+$450" in text and "sees every card" in text
    played = play_list(canfield.deal(seed=1, rules=rules), parse_moves(text))
    moves = [str(move) for move, _ in played.moves]
    assert played.positions[-1].is_won
    assert moves == shell(f"cardproof solve --seed 1 --rules {rules} --json").json["moves"]
    assert "deal until" in text and "deal x" not in text
    steps = len(re.findall(r"(?m)^ *\d+\. ", text))
    assert steps < len(moves)
    assert text.count("Foundations") == (1 + steps if flags else 1)


def test_steps_fold_deals_and_name_the_cards_involved():
    state = canfield.deal(seed=1, rules="solvitaire")
    typed = "JH>F deal x2 QD>F"
    steps = steps_of(state, [move for move, *_ in parse_moves(typed)])
    assert [(str(step), step.note) for step in steps] == [
        ("JH>F", "2C fills T2"),
        ("deal until QD shows, QD>F", ""),
    ]
    steps = steps_of(canfield.deal(seed=1), map(canfield.Move.parse, ["JH>F", "2C>T2", "AH>T2"]))
    assert [step.note for step in steps] == [
        "",
        "from the reserve, into the space",
        "from T4, onto 2C",
    ]


def test_deals_are_counted_where_until_would_mean_other_deals():
    state = canfield.deal(seed=1, rules="solvitaire")
    for typed in "deal x2, JH>F", "deal x12, redeal, deal x2, QD>F":
        [step] = steps_of(state, [move for move, *_ in parse_moves(typed)])
        assert str(step) == typed


def test_one_step_closes_a_win_once_the_rest_go_straight_up():
    runs = [" ".join(rank + suit for rank in "A23456789TJQK") for suit in "CHSD"]
    state = canfield.State(
        foundations=[run[:-6] for run in runs], tableau=["KC QH", "KH QC", "KS QD", "KD QS"]
    )
    moves = [canfield.Move.parse(f"{rank}{suit}>F") for rank in "QK" for suit in "CHSD"]
    [step] = steps_of(state, moves)
    assert (str(step), step.moves) == ("all the rest go up", tuple(moves))
    assert not any(step.is_closing for step in steps_of(state, moves[:-1]))


def test_the_closing_words_without_their_moves_are_refused(shell):
    for typed in "all the rest go up", "JH>F\n2. all the rest go up:", "all the rest go up\nJH>F":
        status, _, err = shell("canfield-solve --seed 1 --after -", stdin=typed)
        assert status == 2 or "line 1" in err
        assert "is not a move" in err or "not played" in err


@pytest.mark.parametrize(
    ("flags", "name", "changed"),
    [
        ("--pysol 1", "pysol", {}),
        ("--pysol 1 --no-autofill", "antic", {}),
        ("--seed 1 --draw 1 --passes 1", "antic-draw1", {}),
        ("--seed 1 --rules antic-draw1 --passes unlimited", "custom", {"draw": 1, "passes": None}),
        ("--seed 1 --groups pile --no-build-on-base", "custom", {"build_on_base": False}),
    ],
)
def test_flags_change_one_rule_each(shell, flags, name, changed):
    report = shell(f"canfield-solve {flags} --json --time-limit 0.01").json
    assert report["rules"] == name
    assert changed.items() <= report["rule_fields"].items()


def test_a_loss_exits_0_and_best_gives_the_proved_payout(shell):
    ended = shell("canfield-solve --seed 5 --rules solvitaire --best --json")
    report = ended.json
    assert (ended.status, report["verdict"], report["best_proved"]) == (0, "unwinnable", True)
    end = replay(canfield.deal(seed=5, rules="solvitaire"), report["moves"])
    assert (end.foundation_cards, end.net) == (report["foundation_cards"], report["net"])
    words = " ".join(shell("canfield-solve --seed 5 --rules solvitaire --best").out.split())
    assert "proved to be the most" in words


def test_unknown_exits_3_and_claims_no_best(shell):
    ended = shell(f"canfield-solve {HARD} --best")
    assert ended.status == 3
    assert "Verdict: unknown" in ended.out
    assert "not proved the most" in " ".join(ended.out.split())


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("", "name a deal"),
        ("--seed -1", "a seed is a whole number"),
        ("--seed 4294967296", "a seed is a whole number"),
        ("--seed one", "--seed"),
        ("--pysol 0", "a PySolFC game"),
        ("--seed 1 --pysol 1", "only one source"),
        ("--seed 1 --seed 2", "only one source"),
        ("--seed 1 --rules klondike", "unknown rules 'klondike'"),
        (f"--seed 1 --draw {UNKNOWN_DRAW}", "--draw"),
        ("--seed 1 --time-limit 0", "time"),
        ("--seed 1 --time-limit nan", "time"),
        ("--seed 1 --memory-limit -5", "memory"),
        ("--file no-such-file", "cannot read no-such-file"),
        ("--file -", "standard input: the file is empty"),
        ("--file - --after -", "only one of --file and --after"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(shell, flags, cause):
    status, out, err = shell(f"canfield-solve {flags}")
    assert (status, out, len(err.splitlines())) == (2, "", 1)
    assert cause in err


def test_help_has_examples_and_version_has_the_version(shell):
    assert "canfield-solve --seed 1" in shell("canfield-solve --help").out
    assert __version__ in shell("canfield-solve --version").out
