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
from pathlib import Path

import pytest

import cardproof
from cardproof import CardproofError, CertificateNotWrittenError, Verdict, canfield, check, solve
from cardproof.certificate import header
from cardproof.certificate.claims import Flaw
from cardproof.certificate.records import read_records, write_records
from certificates.forging import FIXTURES, LOSSES, WIN, opened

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


@pytest.mark.parametrize("path", [3, "", "-", b"loss"])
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
from cardproof.cli.check import command
for path in sys.argv[1:]:
    print(command([path], standalone_mode=False), sys.modules["cardproof.checker.game"].__file__)
"""
    out = subprocess.check_output(
        [sys.executable, "-c", program, WIN, *LOSSES], cwd=tmp_path, text=True
    )
    source = tmp_path.resolve() / "cardproof" / "checker" / "game.py"
    assert out.count(f"\n0 {source}\n") == 1 + len(LOSSES)
