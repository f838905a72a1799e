"""What every output goes through: `atomic_writer` and `check_output`."""

import os
import stat
import subprocess
import sys

import pytest

from cardproof import CardproofError
from cardproof.files import atomic_writer, check_output


def write(path, content=b"new"):
    with atomic_writer(path) as file:
        file.write(content)


@pytest.mark.parametrize("mode", [0o600, 0o664, 0o755])
def test_a_replaced_file_keeps_its_mode_and_its_links(tmp_path, mode):
    (path := tmp_path / "out").write_text("old")
    path.chmod(mode)
    (link := tmp_path / "link").symlink_to(path)
    with atomic_writer(link) as file:
        assert stat.S_IMODE(os.fstat(file.fileno()).st_mode) == mode
        file.write(b"new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", mode)
    assert link.is_symlink()


@pytest.mark.parametrize("use", [write, check_output])
def test_a_read_only_file_is_left_alone(tmp_path, use):
    (path := tmp_path / "out").write_text("old")
    path.chmod(0o444)
    with pytest.raises(CardproofError, match="read-only"):
        use(path)
    assert path.read_text() == "old"


def test_a_killed_writers_draft_is_cleared_and_a_live_ones_is_not(tmp_path):
    path = tmp_path / "out"
    (bystander := tmp_path / ".other.0123abcd.tmp").touch()
    program = (
        "import os, sys; from cardproof.files import atomic_writer\n"
        "with atomic_writer(sys.argv[1]): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, path], check=True)
    [leftover] = tmp_path.glob(".out.*")
    with atomic_writer(path) as slower:
        assert not leftover.exists()
        write(path, b"first")
        slower.write(b"second")
    assert (path.read_text(), set(tmp_path.iterdir())) == ("second", {path, bystander})


def test_the_longest_name_can_be_written(tmp_path):
    check_output(path := tmp_path / ("n" * 255))
    write(path)
    assert list(tmp_path.iterdir()) == [path]


def test_an_open_descriptor_is_added_to_under_any_name(tmp_path):
    (path := tmp_path / "log").write_text("old ")
    with open(path, "ab") as log:
        (link := tmp_path / "link").symlink_to(name := f"/dev/fd/{log.fileno()}")
        write(name, b"one ")
        write(link, b"two")
    assert path.read_text() == "old one two"


def test_a_descriptor_for_reading_is_refused(tmp_path):
    (path := tmp_path / "deal").write_text("old")
    with open(path) as file, pytest.raises(CardproofError, match="only for reading"):
        write(f"/dev/fd/{file.fileno()}")
    assert path.read_text() == "old"


def test_a_named_pipe_is_written_to(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    check_output(pipe)
    with open(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write(pipe)
        assert reader.read() == b"new"


def test_only_the_string_dash_is_standard_output(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    print("before", end=" ")
    write("-")
    assert (capsys.readouterr().out, os.listdir()) == ("before new", [])
    write("./-")
    assert os.listdir() == ["-"]
