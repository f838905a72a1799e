"""The database as a file among others: cut short, locked, shared, and the target of an export."""

import csv
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from urllib.parse import unquote, urlsplit

import pytest

from cardproof import CardproofError, survey
from cardproof.canfield import Rules
from cardproof.survey.storage.database import _address
from support.surveying import CARDPROOF, DATA, arguments, assert_refused, run_command

FIXTURE = DATA / "survey-v1.db"


@pytest.fixture
def old(db):
    return shutil.copyfile(FIXTURE, db)


@pytest.mark.parametrize("cut", [1, 100, 2000, 4096, 5000])
@pytest.mark.parametrize("padded", [False, True])
def test_every_reader_refuses_a_truncated_survey(old, tmp_path, cut, padded):
    content = old.read_bytes()[:-cut] + bytes(cut if padded and cut > 1 else 0)
    old.write_bytes(content)
    for use in (
        lambda: survey.run(old, range(1, 3), rules="solvitaire"),
        lambda: survey.summarize(old),
        lambda: next(survey.rows(old)),
        lambda: survey.write_csv(old, tmp_path / "out.csv"),
        lambda: survey.write_plot(old, tmp_path / "out.png"),
    ):
        with pytest.raises(CardproofError, match="damaged survey"):
            use()
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {old: content}


def is_locked(db):
    program = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute(sys.argv[2])"
    ended = subprocess.run(
        [sys.executable, "-c", program, db, "BEGIN EXCLUSIVE"], capture_output=True
    )
    return b"locked" in ended.stderr


def test_open_rows_keep_their_lock_through_other_reads(old, tmp_path):
    os.link(old, alias := tmp_path / "alias.db")
    with closing(survey.rows(old)) as rows:
        next(rows)
        assert survey.summarize(old) == survey.summarize(alias)
        survey.write_csv(old, tmp_path / "out.csv")
        with pytest.raises(CardproofError, match="database"):
            survey.write_csv(FIXTURE, old)
        assert is_locked(old)
    assert not is_locked(old)


def test_a_running_survey_keeps_its_lock_when_it_refuses_a_reader(db):
    def read(_progress):
        with pytest.raises(CardproofError, match="in use"):
            survey.summarize(db)
        assert is_locked(db)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        survey.run(db, range(1, 2), progress=read)


@pytest.mark.parametrize("path", [r"\\server\share\a b.db", r"\\?\UNC\server\s\a.db", r"C:\5%#.db"])
def test_a_windows_path_reaches_sqlite_whole_and_with_no_host(path, tmp_path, monkeypatch):
    address = _address(path, "rwc")
    assert (urlsplit(address).netloc, unquote(urlsplit(address).path)) == ("", path)
    if sys.platform != "win32":  # here it is an ordinary name
        monkeypatch.chdir(tmp_path)
        sqlite3.connect(address, uri=True).close()
        assert os.listdir() == [path]


def test_a_read_only_survey_is_reported_on_but_not_added_to(old):
    old.chmod(0o444)
    assert survey.run(old, range(1, 3), rules="solvitaire").deals == 2
    with pytest.raises(CardproofError, match="read-only"):
        survey.run(old, range(1, 20), rules="solvitaire")
    assert old.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("more", "cause"),
    [
        (["--csv", "other.png"], "a survey or another database"),
        (["--plot", "other.png"], "a survey or another database"),
        (["--csv", "other.png-journal"], "journal"),
        (["--csv", "survey.db-journal"], "the survey's database"),
        (["--csv", "kept.csv"], "read-only"),
        (["--csv", "new/"], "names a folder"),
        (["--csv", "kept.csv/x"], "Not a directory"),
        (["--csv", "x" * 300], "too long"),
        (["--csv", ""], "needs the path"),
        (["--csv", "/dev/fd/99"], "cannot write"),
        (["--csv", "a.png", "--plot", "./a.png"], "same place"),
        (["--csv", "-", "--plot", "/dev/stdout"], "same place"),
    ],
)
def test_a_harmful_or_hopeless_export_is_refused_before_any_work(db, tmp_path, more, cause):
    shutil.copyfile(FIXTURE, tmp_path / "other.png")
    (tmp_path / "kept.csv").touch(0o444)
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert_refused(run_command(arguments(db, "1-5", *more), cwd=tmp_path), cause)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.parametrize("name", ["-", "/dev/stdout", "/dev/fd/1", "all.csv"])
def test_a_csv_on_standard_output_is_appended_and_alone(old, tmp_path, name):
    (gathered := tmp_path / "all.csv").write_text("earlier\n")
    with open(gathered, "a") as out:
        words = [CARDPROOF, *arguments(old, "1-3", "--csv", name)]
        ended = subprocess.run(words, stdout=out, stderr=subprocess.PIPE, cwd=tmp_path)
    firsts = [line.split(",")[0] for line in gathered.read_text().splitlines()]
    assert firsts == ["earlier", "seed", "1", "2", "3"]
    assert ended.returncode == 0 and b"Win rate" in ended.stderr
    assert set(tmp_path.iterdir()) == {old, gathered}


def test_a_csv_is_not_appended_to_a_database(old):
    with open(old, "a") as out:
        ended = subprocess.run([CARDPROOF, *arguments(old, "1-3", "--csv", "-")], stdout=out)
    assert (ended.returncode, old.read_bytes()) == (2, FIXTURE.read_bytes())


def test_custom_rules_are_spelt_out_in_the_csv_and_named_elsewhere(db, tmp_path, capsysbinary):
    survey.run(db, range(1, 2), rules=Rules(draw=1), jobs=1)
    survey.write_csv(db, "-")
    [line] = csv.DictReader(capsysbinary.readouterr().out.decode().splitlines())
    assert line["rules"].startswith("custom (deal 1; unlimited passes;")
    survey.write_plot(db, tmp_path / "out.svg")
    assert "antic - -draw 1" in (tmp_path / "out.svg").read_text()
    survey.write_plot(db, "-")
    assert capsysbinary.readouterr().out.startswith(b"\x89PNG")
    words = ["survey", "--db", db, "--seeds", "1-1", "--draw", "1"]
    assert "antic --draw 1" in run_command(words).stdout
