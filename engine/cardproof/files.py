"""Reading files, and writing them without harm to what is already there."""

import errno
import os
import re
import stat
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext, suppress
from pathlib import Path
from threading import RLock
from typing import BinaryIO, Final

from cardproof._drafts import draft_of, replacement_of
from cardproof.errors import FileError, InvalidInputError, quoted

FilePath = str | os.PathLike[str]

SQLITE_MAGIC: Final = b"SQLite format 3\0"
_STDIN, _STDOUT, _STDERR = range(3)
_MOST_LINKS: Final = 40

_open_databases = Counter[tuple[int, int]]()
_peeking = RLock()


def input_name(path: FilePath) -> str:
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def reading(path: FilePath) -> Iterator[None]:
    """Words an `OSError` as a failure to read this path."""
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot read {input_name(path)}: {error.strerror}") from error


def open_input(path: FilePath) -> AbstractContextManager[BinaryIO]:
    """A file, or standard input for `-`, which is left open."""
    with reading(path):
        if path == "-" and sys.stdin is None:
            raise OSError(errno.EBADF, "it is closed")
        return nullcontext(sys.stdin.buffer) if path == "-" else open(path, "rb")


def read_bytes(path: FilePath, *, most_bytes: int) -> bytes:
    """A longer file is refused unread."""
    with open_input(path) as file, reading(path):
        content = file.read(most_bytes + 1)
    if len(content) > most_bytes:
        raise FileError(f"{input_name(path)} is larger than the limit of {most_bytes / 2**20:g} MB")
    return content


def check_output(path: FilePath) -> None:
    """Refuse a path that cannot or must not be written, before any work is spent on it."""
    with _writing(path):
        _refuse_harm(path)
        if (descriptor := _descriptor(path)) is not None:
            _check_stream(descriptor)
        elif not _is_special(path):
            with draft_of(Path(os.path.realpath(path))):
                pass


@contextmanager
def atomic_writer(path: FilePath) -> Iterator[BinaryIO]:
    """A file is replaced only once the new one is whole. A stream, such as `-`, is added to."""
    with _writing(path):
        _refuse_harm(path)
        if (descriptor := _descriptor(path)) is not None:
            writer = _stream_writer(descriptor, follows_python=path == "-")
        else:
            writer = _file_writer(path)
        with writer as file:
            yield file


def is_standard_output(path: FilePath | None) -> bool:
    return path is not None and _descriptor(path) == _STDOUT


def is_same_file(output: FilePath, other: FilePath) -> bool:
    """Under any of its names, even before it exists. Pipes and devices hold nothing to lose."""
    written = _identity(_STDOUT if output == "-" else output)
    if written is None and output != "-" and other != "-" and not _is_special(output):
        return os.path.realpath(output) == os.path.realpath(other)
    return written is not None and written == _identity(_STDIN if other == "-" else other)


def is_read_only(path: FilePath) -> bool:
    """Even the superuser, who could write anyway, is held to the mode."""
    try:
        return not os.stat(path).st_mode & 0o222 or not os.access(path, os.W_OK)
    except OSError:
        return False


def is_database(path: FilePath) -> bool:
    try:
        return os.path.isfile(path) and peek(path, len(SQLITE_MAGIC)) in (None, SQLITE_MAGIC)
    except OSError:
        return False


def peek(path: FilePath, size: int) -> bytes | None:
    """The start of a file, or None for a database that this process has open.

    Closing any handle on a file drops all of the process's POSIX locks on it.
    """
    with _peeking:
        if _identity(path) in _open_databases:
            return None
        with open(path, "rb") as file:
            return file.read(size)


@contextmanager
def database_in_use(path: FilePath) -> Iterator[None]:
    """Keep `peek` away from a file. Enter this before SQLite takes a lock on it."""
    global _open_databases
    with _peeking:
        held = Counter(filter(None, [_identity(path)]))
        _open_databases += held
    try:
        yield
    finally:
        with _peeking:
            _open_databases -= held


@contextmanager
def _writing(path: FilePath) -> Iterator[None]:
    name = os.fspath(path) if isinstance(path, str | os.PathLike) else None
    if not isinstance(name, str) or not name or "\0" in name:
        raise InvalidInputError(f"an output needs the path of a file, not {quoted(path)}")
    try:
        yield
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from error


def _unwritable(path: FilePath, cause: str) -> FileError:
    name = "standard output" if path == "-" else os.fspath(path)
    return FileError(f"cannot write {name}: {cause}")


def _refuse_harm(path: FilePath) -> None:
    if is_database("/dev/stdout" if path == "-" else path):
        raise _unwritable(path, "it is a survey or another database")
    if _descriptor(path) is not None:
        return
    name, real = os.fspath(path), os.path.realpath(path)
    if os.path.isdir(name) or not os.path.basename(name):
        raise _unwritable(path, "it names a folder")
    if real.endswith("-journal") and is_database(real.removesuffix("-journal")):
        raise _unwritable(path, "it is the journal of a database")
    try:
        os.stat(name)  # finds a loop of links, or a name that is too long
    except FileNotFoundError:
        if not os.path.isdir(os.path.dirname(real)):
            raise _unwritable(path, "its folder does not exist") from None
    if is_read_only(name):
        raise _unwritable(path, "it is read-only")


def _is_special(path: FilePath) -> bool:
    return os.path.exists(path) and not os.path.isfile(path)


def _identity(file: FilePath | int) -> tuple[int, int] | None:
    """None unless it is a regular file."""
    try:
        status = os.stat(file)
    except OSError:
        return None
    return (status.st_dev, status.st_ino) if stat.S_ISREG(status.st_mode) else None


def _descriptor(path: FilePath) -> int | None:
    """The open stream that a path stands for. Opening it again would erase a redirected file."""
    if path == "-":
        return _STDOUT
    with suppress(OSError, ValueError):  # the links have ended
        link = os.path.abspath(path)
        for _ in range(_MOST_LINKS):
            folder, name = os.path.split(link)
            folder = os.path.realpath(folder)
            if re.fullmatch(rf"(/dev|/proc/{os.getpid()}(/task/\d+)?)/fd/\d+", f"{folder}/{name}"):
                return int(name)
            link = os.path.join(folder, os.readlink(link))
    if (file := _identity(path)) is None:
        return None
    return next((each for each in (_STDOUT, _STDERR) if _identity(each) == file), None)


def _check_stream(descriptor: int) -> None:
    was_closed_at_start = {_STDOUT: sys.__stdout__ is None, _STDERR: sys.__stderr__ is None}
    if was_closed_at_start.get(descriptor):
        raise OSError(errno.EBADF, "it is closed")
    if sys.platform != "win32":
        import fcntl

        if fcntl.fcntl(descriptor, fcntl.F_GETFL) & os.O_ACCMODE == os.O_RDONLY:
            raise OSError(errno.EBADF, "it is open only for reading")


@contextmanager
def _stream_writer(descriptor: int, *, follows_python: bool) -> Iterator[BinaryIO]:
    """With `follows_python`, the bytes go wherever `sys.stdout` has been pointed."""
    _check_stream(descriptor)
    text = {_STDOUT: sys.stdout, _STDERR: sys.stderr}.get(descriptor)
    if text is not None:
        if text.closed:
            raise OSError(errno.EBADF, "it is closed")
        text.flush()
    if follows_python and text is not None:
        if not hasattr(text, "buffer"):
            raise OSError(errno.EINVAL, "it has been replaced by a stream that takes only text")
        yield text.buffer
        text.buffer.flush()
    else:
        with open(descriptor, "wb", closefd=False) as file:
            yield file


@contextmanager
def _file_writer(path: FilePath) -> Iterator[BinaryIO]:
    real = Path(os.path.realpath(path))
    with open(path, "wb") if _is_special(path) else replacement_of(real) as file:
        yield file
