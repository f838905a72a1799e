"""Commands whose streams are closed, full or short of characters, and the signals that end them."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest

from cardproof import CardproofError, canfield, check, solve

CARDPROOF = Path(sys.executable).with_name("cardproof")
SURVEY = "survey --seeds 1-2 --rules solvitaire --jobs 1 --db survey.db"
COMMANDS = ["rules", "odds", "deal --seed 1", "solve --seed 1", "--help", SURVEY]
COMMANDS += [f"{SURVEY} --csv -"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    solve(canfield.deal(seed=1), certificate="good")
    Path("bad").write_bytes(Path("good").read_bytes().replace(b'"deal", ', b"", 1))


def run(line, *more, closing=(), **options):
    return subprocess.run(
        [CARDPROOF, *line.split(), *more],
        preexec_fn=lambda: [os.close(descriptor) for descriptor in closing],
        timeout=120,
        **{"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options,
    )


@contextmanager
def broken_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        yield pipe


@pytest.mark.slow
@pytest.mark.parametrize("line", COMMANDS)
def test_a_reader_that_has_gone_ends_a_command_quietly(line):
    with broken_pipe() as pipe:
        ended = run(line, stdout=pipe)
    assert (ended.returncode, ended.stderr) == (141, b"")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "status"), [("good", 0), ("good --json", 0), ("bad", 1), ("no", 2)]
)
def test_the_status_of_check_does_not_depend_on_its_streams(words, status):
    with broken_pipe() as pipe:
        assert run(f"check {words}", stdout=pipe, stderr=pipe).returncode == status
    assert run(f"check {words}", closing=(0, 1, 2)).returncode == status


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
def test_a_full_output_is_one_line_and_exit_2():
    with open("/dev/full", "wb") as full:
        ended = run("check good", stdout=full)
        assert run("check good", stdout=full, stderr=full).returncode == 2
    assert (ended.returncode, ended.stderr.count(b"\n")) == (2, 1)


def test_a_survey_needs_no_streams_but_an_export_to_one_does():
    assert run(f"{SURVEY} --csv out.csv", closing=(0, 1, 2)).returncode == 0
    assert Path("out.csv").read_text().count("\n") == 3
    ended = run(f"{SURVEY} --csv -", closing=(1,))
    assert (ended.returncode, b"standard output: it is closed" in ended.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["latin-1", "cp1252", "ascii", "utf-8"])
def test_a_character_that_the_terminal_lacks_gives_no_traceback(encoding):
    Path(name := "\u7eb8\u724c").write_text(canfield.dumps(canfield.deal(seed=1)))
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    ended = run("solve --boards --file", name, env=environment)
    assert (ended.returncode, ended.stderr, b"winnable" in ended.stdout) == (0, b"", True)


@pytest.mark.parametrize(
    "line", ["check", "solve --file", "solve --seed 1 --after", f"{SURVEY} --csv", f"{SURVEY} --db"]
)
def test_an_error_escapes_the_control_characters_of_a_name(shell, line):
    ended = shell(f"cardproof {line}", "a\x1b]0;b\x07\n\u202e/é")
    assert "a\\x1b]0;b\\x07\\n\\u202e/é" in ended.err and ended.err.count("\n") == 1


def test_an_exception_escapes_them_too():
    with pytest.raises(CardproofError, match=r"^cannot read a\\nb: "):
        check("a\nb")


def test_the_help_mentions_the_prover(shell):
    assert "cardproof-prove" in shell("cardproof --help").out


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_a_terminated_survey_shows_the_cursor_again(number):
    screen, device = pty.openpty()
    words = [CARDPROOF, *SURVEY.replace("1-2", "1-100000").split()]
    with subprocess.Popen(words, stderr=device, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(device)
        seen = b""
        while b"/100,000" not in seen:
            seen += os.read(screen, 4096)
        process.send_signal(number)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                seen += chunk
    os.close(screen)
    assert process.returncode == -number and b"Traceback" not in seen
    assert seen.rindex(b"\x1b[?25h") > seen.rindex(b"\x1b[?25l")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["-", "/dev/stdout"])
@pytest.mark.parametrize("more", ["", "--json", "--best --after moves"])
def test_a_certificate_on_standard_output_is_appended_and_alone(name, more):
    Path("moves").write_text("deal")
    Path("log").write_bytes(b"earlier\n")
    with open("log", "ab") as log:
        ended = run(f"solve --seed 5 --rules solvitaire {more} --certificate {name}", stdout=log)
    assert (ended.returncode, b"unwinnable" in ended.stderr) == (0, True)
    earlier, _, certificate = Path("log").read_bytes().partition(b"\n")
    assert (earlier, run("check -", input=certificate).returncode) == (b"earlier", 0)


@pytest.mark.parametrize("words", ["- --certificate deal", "deal --certificate -"])
def test_a_certificate_spares_an_input_that_is_redirected(words):
    Path("deal").write_text(deal := canfield.dumps(canfield.deal(seed=1)))
    with open("deal") as source, open("deal", "a") as sink:
        ended = run(f"solve --file {words}", stdin=source, stdout=sink)
    assert (ended.returncode, Path("deal").read_text()) == (2, deal)


def test_a_certificate_spares_a_survey():
    survey = (Path(__file__).parents[1] / "data" / "survey-v1.db").read_bytes()
    Path("survey.db").write_bytes(survey)
    with pytest.raises(CardproofError, match="survey"):
        solve(canfield.deal(seed=1), certificate="survey.db")
    assert run("solve --seed 1 --certificate survey.db").returncode == 2
    assert Path("survey.db").read_bytes() == survey


@pytest.mark.parametrize("line", ["deal --file", "solve --file", "solve --seed 1 --certificate"])
def test_a_report_escapes_the_control_characters_of_a_name(shell, line):
    Path(name := "a\x1b[2J\x07b").write_text(canfield.dumps(canfield.deal(seed=1)))
    assert "a\\x1b[2J\\x07b" in shell(f"cardproof {line}", name).out


def test_the_page_is_written_though_the_reader_has_gone():
    with broken_pipe() as pipe:
        ended = run("solve --seed 1 --html win.html", stdout=pipe)
    assert ended.returncode == 141 and "</html>" in Path("win.html").read_text(encoding="utf-8")
