"""The command shortens its line by default, and gives the verdict first."""

import json
from pathlib import Path

from cardproof import canfield, solve
from cardproof.solver.pairs import lanes

ENDGAME = Path(__file__).parents[1] / "data" / "typed-files" / "line-undoes-itself.json"


def test_the_line_is_short_unless_that_is_declined(shell):
    for flag, short in ("", True), ("--no-short", False):
        report = json.loads(shell(f"canfield-solve --seed 1 --json {flag}").out)
        assert report["moves"] == list(map(str, solve(canfield.deal(seed=1), short=short).moves))


def test_a_shortest_line_is_called_so(shell):
    for flag, is_claimed in ("", True), ("--no-short", False):
        text = shell(f"canfield-solve {flag} --file", ENDGAME).out
        report = json.loads(shell(f"canfield-solve {flag} --json --file", ENDGAME).out)
        assert ("No line is shorter." in " ".join(text.split())) == is_claimed
        assert report["shortest_proved"] == is_claimed
        assert text.count("Verdict: winnable") == 1


def test_the_verdict_is_out_before_the_shortening_starts(shell, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(lanes, "shortened", interrupt)
    for command in "canfield-solve --seed 1", "canfield-solve --seed 1 --after -":
        ended = shell(command, stdin="deal")
        assert "Verdict: winnable" in ended.out and "Money" not in ended.out
