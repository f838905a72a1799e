"""Reading files, and writing them atomically."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cardproof.errors import FileError

FilePath = str | os.PathLike[str]


def read_bytes(path: FilePath, *, most_bytes: int) -> bytes:
    """The content of a file, or of standard input for `-`. A longer file is refused unread."""
    name = "standard input" if path == "-" else os.fspath(path)
    try:
        if path == "-":
            if sys.stdin is None:
                raise FileError("cannot read standard input: it is closed")
            content = sys.stdin.buffer.read(most_bytes + 1)
        else:
            with open(path, "rb") as file:
                content = file.read(most_bytes + 1)
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror}") from error
    if len(content) > most_bytes:
        raise FileError(f"{name} is larger than the limit of {most_bytes / 2**20:g} MB")
    return content


@contextmanager
def atomic_writer(path: FilePath) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` only once it is whole and on disk."""
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as file:  # a pipe or a device must not be replaced
                yield file
            return
        target = Path(os.path.realpath(path))
        draft = target.with_name(f".{target.name}.{os.urandom(4).hex()}.tmp")
        try:
            with open(draft, "xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            os.replace(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()
    except OSError as error:
        raise FileError(f"cannot write {os.fspath(path)}: {error.strerror}") from error
