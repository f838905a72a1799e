"""Opens a certificate and reads it. `check` reports what was confirmed, whatever was read."""

import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import BinaryIO

from cardproof.certificate.claims import AnyLoss, Claim, Refused
from cardproof.certificate.header import MOST_HEADER_BYTES, parse_header
from cardproof.certificate.records import read_records
from cardproof.errors import FileError, InvalidInputError, quoted
from cardproof.files import FilePath


class Certificate:
    def __init__(self, file: BinaryIO, name: str) -> None:
        self._file, self._name, self._after_header = file, name, b""

    def read_claim(self) -> Claim:
        with _reading(self._name):
            claim, self._after_header = parse_header(self._file.read(MOST_HEADER_BYTES + 1))
        return claim

    def read_batches(self, loss: AnyLoss) -> Iterator[memoryview]:
        with _reading(self._name):
            yield from read_records(self._after_header, self._file, loss.all_positions)


@contextmanager
def opened(path: FilePath) -> Iterator[Certificate]:
    """The file, or standard input for `"-"`. A refusal of it gains its name."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidInputError(f"expected the path of a certificate, not {quoted(path)}")
    name = "standard input" if path == "-" else os.fspath(path)
    if path == "-" and sys.stdin is None:
        raise FileError("cannot read standard input: it is closed")
    try:
        with ExitStack() as stack:
            with _reading(name):
                file = sys.stdin.buffer if path == "-" else stack.enter_context(open(path, "rb"))
            yield Certificate(file, name)
    except Refused as refusal:
        raise InvalidInputError(f"{name}: {refusal}") from None


@contextmanager
def _reading(name: str) -> Iterator[None]:
    """Only reads go in here: an `OSError` from the caller's `progress` is not about the file."""
    try:
        yield
    except OSError as error:
        raise FileError(f"cannot read {name}: {error.strerror}") from error
