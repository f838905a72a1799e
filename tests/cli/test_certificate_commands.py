import errno
import json
import os
from dataclasses import replace

import pytest

from cardproof import Verdict, canfield, check, solve
from cardproof.solver import review as reviewing
from support.forging import LOSSES, WIN

LOST = "canfield-solve --seed 5 --rules solvitaire"


def words(text):
    return " ".join(text.split())


@pytest.fixture
def path(tmp_path):
    return tmp_path / "deal.cert"


@pytest.mark.parametrize(("seed", "verdict"), [(7, "winnable"), (5, "unwinnable")])
def test_what_the_solver_writes_is_checked(shell, path, seed, verdict):
    deal = f"--seed {seed} --rules solvitaire"
    solved = shell(f"canfield-solve {deal} --best --certificate", path)
    assert solved.status == 0 and f"certificate is in {path}" in words(solved.out)
    status, out, _ = shell("cardproof check", path)
    assert status == 0
    assert f"this position is {verdict}" in out and "the certificate holds" in out
    report = shell("cardproof check --json", path).json
    assert (report["holds"], report["verdict"], report["rules"]) == (True, verdict, "solvitaire")
    assert report["position"] == shell(f"cardproof deal {deal} --json").json
    assert shell(f"canfield-solve {deal} --after -", stdin=solved.out).status == 0


def test_a_certificate_can_come_from_standard_input(shell):
    assert shell("cardproof check -", stdin=WIN.read_text()).status == 0


@pytest.mark.parametrize("length", [100, -1])
def test_a_cut_off_certificate_exits_1(shell, path, length):
    path.write_bytes(LOSSES[0].read_bytes()[:length])
    status, out, _ = shell("cardproof check", path)
    assert status == 1 and "does not hold" in out and "cut off" in words(out)
    assert shell("cardproof check --json", path).json["holds"] is False


@pytest.mark.parametrize("content", [None, b"", b"AS 2S", b'{"stock": []}', b"\xff" * 99])
def test_a_missing_file_or_one_that_is_no_certificate_exits_2(shell, path, content):
    if content is not None:
        path.write_bytes(content)
    status, out, err = shell("cardproof check", path)
    assert (status, out, err.count("\n")) == (2, "", 1) and str(path) in err


def test_unknown_writes_nothing_and_says_so(shell, path):
    command = "canfield-solve --seed 21 --time-limit 1e-9 --certificate"
    status, out, _ = shell(command, path)
    assert status == 3 and "No certificate was written" in words(out)
    assert shell(command, path, "--json").json["certificate"] is None
    assert not list(path.parent.iterdir())


@pytest.mark.parametrize("after", ["", "--after -"])
@pytest.mark.parametrize("fails_late", [False, True])
def test_the_verdict_is_printed_though_the_path_fails(shell, path, monkeypatch, after, fails_late):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    target = path if fails_late else path / "no such folder"
    ended = shell(f"{LOST} {after} --json --certificate", target, stdin="deal")
    assert (ended.status, ended.json["verdict"]) == (2, "unwinnable")
    assert ended.json["certificate"] is None
    assert "cannot write" in ended.err and ended.err.count("\n") == 1


def test_the_users_own_deal_is_not_overwritten(shell, path):
    path.write_text(deal := shell("cardproof deal --seed 1").out)
    ended = shell("canfield-solve --file", path, "--certificate", path)
    assert (ended.status, path.read_text()) == (2, deal) and "would overwrite" in ended.err


def test_after_certifies_the_position_where_the_moves_end(shell, path):
    ended = shell(f"{LOST} --after - --certificate", path, stdin="deal x2")
    assert "about the position after move 2." in words(ended.out)
    end = canfield.deal(seed=5, rules="solvitaire").apply("deal").apply("deal")
    assert check(path) and check(path).state == end


def test_an_inferred_loss_certifies_the_earlier_position(shell, path, monkeypatch):
    def with_the_last_too_hard(position, _names, *, on_verdict, jobs, **options):
        if len(position.waste) < 6:
            return solve(position, **options)
        return replace(solve(position), verdict=Verdict.UNKNOWN)

    monkeypatch.setattr(reviewing, "solve_without", with_the_last_too_hard)
    command = f"{LOST} --after - --certificate"
    ended = shell(command, path, stdin="deal x2")
    assert ended.status == 0 and "about the position at the start; whatever" in words(ended.out)
    assert check(path) and check(path).state == canfield.deal(seed=5, rules="solvitaire")
    report = json.loads(shell(command, path, "--json", stdin="deal x2").out)
    assert report["certificate"] == {"path": str(path), "moves_played": 0}
