"""`solve(certificate=...)`, the stream of records, and how the checker is loaded."""

import errno
import io
import json
import os
import pickle
import random
import shutil
import subprocess
import sys
from array import array
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

import pytest

import cardproof
from cardproof import CardproofError, CertificateNotWrittenError, Verdict, canfield, check, solve
from cardproof.certificate import header
from cardproof.certificate.claims import Flaw
from cardproof.certificate.records import read_records, write_records
from cardproof.solver.review import review_positions
from support.forging import FIXTURES, LOSS_THEOREM, LOSSES, WIN, forged, opened
from support.reference import known
from support.rule_sets import PRESETS_WITH_VERDICTS
from support.searching import TooLarge, replayed, solve_within

LOST = canfield.deal(seed=5, rules="solvitaire")


@pytest.mark.parametrize("count", [0, 1, 16384, 40000])
def test_records_read_back_across_blocks_as_the_page_describes_them(tmp_path, count):
    words = memoryview(array("Q", random.Random(count).randbytes(32 * count)))
    stream = io.BytesIO()
    write_records(stream, (words[at : at + 28_000] for at in range(0, len(words), 28_000)))
    stream.seek(0)
    assert b"".join(read_records(stream.read(5), stream, count)) == words.tobytes()
    (path := tmp_path / "stream").write_bytes(b"{}\n" + stream.getvalue())
    assert [word for record in opened(path)[1] for word in record] == words.tolist()


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("v*.cert")), ids=lambda path: path.stem)
def test_each_stored_header_is_written_again_byte_for_byte(fixture):
    claim, rest = header.parse_header(content := fixture.read_bytes())
    assert header.format_header(claim) + rest == content
    assert fixture.name.startswith(f"v{opened(fixture)[0]['version']}-")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"version": 1}, "does not belong"),
        ({"at_most": 52}, "at most 51"),
        ({"at_most": True}, "whole number"),
        ({"moves": None}, "needs a list of moves"),
    ],
)
def test_a_wrong_payout_in_a_header_is_a_flaw(changes, words):
    fields = opened(FIXTURES / "v2-payout-twins.cert")[0] | changes
    with pytest.raises(Flaw, match=words):
        header.parse_header(json.dumps(fields).encode() + b"\n")


def test_a_won_position_has_a_certificate_with_no_moves(tmp_path):
    won = canfield.State(
        foundations=[[rank + suit for rank in "A23456789TJQK"] for suit in "CHSD"], tableau=[""] * 4
    )
    solve(won, certificate=tmp_path / "won")
    assert check(tmp_path / "won").state == won and check(tmp_path / "won")


@pytest.mark.parametrize("name", ["missing/loss", "", "loss/"])
def test_a_bad_path_is_refused_before_the_search(tmp_path, monkeypatch, name):
    monkeypatch.setattr("cardproof.solver.api.Portfolio", None)
    with pytest.raises(CardproofError, match="cannot write"):
        solve(LOST, certificate=f"{tmp_path}/{name}")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("path", [3, "", "a\0b", b"loss"])
def test_what_is_no_path_is_refused(path):
    with pytest.raises(CardproofError, match="needs the path of a file"):
        solve(LOST, certificate=path)


@pytest.mark.parametrize("cause", ["No space", "more than the limit"])
def test_a_failed_write_keeps_the_verdict_and_the_old_file(tmp_path, monkeypatch, cause):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    if cause == "No space":
        monkeypatch.setattr(os, "fsync", full)
    else:
        monkeypatch.setattr(header, "MOST_POSITIONS", 0)
    (path := tmp_path / "loss").write_text("old")
    with pytest.raises(CertificateNotWrittenError, match=cause) as failure:
        solve(LOST, certificate=path)
    assert pickle.loads(pickle.dumps(failure.value)).result.verdict is Verdict.UNWINNABLE
    assert (path.read_text(), list(tmp_path.iterdir())) == ("old", [path])


def claim_in(path):
    return header.parse_header(path.read_bytes())[0]


def strict(seed):
    return canfield.deal(seed=seed, rules="solvitaire-strict")


@pytest.mark.parametrize("rules", PRESETS_WITH_VERDICTS)
def test_an_easy_loss_is_certified_under_the_theorem(tmp_path, rules):
    certified = 0
    for row in known(rules, "unwinnable")[:25]:
        with suppress(TooLarge):
            plain = solve_within(row.state, 20_000)
            result = solve(row.state, certificate=(path := tmp_path / "loss"))
            assert replace(result, seconds=0) == replace(plain, seconds=0)
            assert check(path) and claim_in(path).at_most == 51 and not claim_in(path).moves
            assert check(path).theorem == LOSS_THEOREM
            certified += 1
    assert certified >= 3


@pytest.mark.parametrize("seed", [42, 52])
def test_a_layout_loss_with_cards_at_hand_is_under_the_theorem(tmp_path, seed):
    solve(strict(seed), certificate=(path := tmp_path / "loss"))
    found = check(path)
    assert {"twins", "at-hand"} & {*found.reductions} == {"at-hand"}
    assert found.theorem == LOSS_THEOREM


@pytest.mark.parametrize("through_review", [False, True])
def test_a_proved_payout_is_certified_with_its_line(tmp_path, through_review):
    theorems, path = Counter(), tmp_path / "payout"
    options = {"time_limit": 600, "memory_limit": 256, "best": True, "certificate": path}
    for row in chain(*(known(rules, "unwinnable")[:12] for rules in PRESETS_WITH_VERDICTS)):
        with suppress(TooLarge):
            solve_within(state := row.state.apply("deal"), 20_000, best=True)
            if through_review:
                result = review_positions([row.state, state], ["deal"], **options).review.result
            else:
                result = solve(state, **options)
            claim = claim_in(path)
            assert check(path) and claim.state == state and result.best_proved
            assert claim.at_most == result.foundation_cards
            assert replayed(state, claim.moves).foundation_cards == claim.at_most
            theorems[check(path).theorem] += 1
    assert theorems[LOSS_THEOREM] == theorems.total() >= 40


def test_a_payout_that_is_not_proved_gets_a_plain_loss(tmp_path):
    state, path = canfield.deal(seed=3, rules="antic-draw1"), tmp_path / "loss"
    result = solve(state, best=True, memory_limit=0.3, certificate=path)
    assert (result.verdict, result.best_proved) == ("unwinnable", False)
    assert check(path).at_most == 51 and "moves" not in opened(path)[0]


def test_progress_rises_and_can_cancel_a_check():
    shares = []
    assert check(LOSSES[0], progress=shares.append)
    assert shares and shares == sorted(shares) and 0 <= shares[0] <= shares[-1] <= 1
    with pytest.raises(ZeroDivisionError):
        check(LOSSES[0], progress=lambda share: share / 0)


def test_the_checker_runs_uncompiled_and_with_the_solver_deleted(tmp_path):
    left_out = shutil.ignore_patterns("solver", "*.so", "*.pyd", "__pycache__")
    shutil.copytree(Path(cardproof.__file__).parent, tmp_path / "cardproof", ignore=left_out)
    program = """
import sys
from cardproof.cli.commands.check import command
for path in sys.argv[1:]:
    print(command([path], standalone_mode=False), sys.modules["cardproof.checker.table"].__file__)
"""
    suits = sorted(FIXTURES.glob("family-*.cert"))
    its_header, records = opened(FIXTURES / "family-v3-counted.cert")
    files = [WIN, *LOSSES, *suits, forged(tmp_path / "cut", its_header, records[1:])]
    out = subprocess.check_output([sys.executable, "-c", program, *files], cwd=tmp_path, text=True)
    source = tmp_path.resolve() / "cardproof" / "checker" / "table.py"
    assert out.count(f"\n0 {source}\n") == len(files) - 1 and out.endswith(f"\n1 {source}\n")
