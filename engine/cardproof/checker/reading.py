"""Opens a certificate and reads it. `check` reports what was confirmed, whatever was read."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import BinaryIO

from cardproof.certificate.claims import Claim, Loss, Refused
from cardproof.certificate.header import MOST_HEADER_BYTES, parse_header
from cardproof.certificate.records import read_records
from cardproof.errors import InvalidInputError, quoted
from cardproof.files import FilePath, input_name, open_input, reading


class Certificate:
    """Only reads are worded as such: an `OSError` from a caller's `progress` is not the file's."""

    def __init__(self, file: BinaryIO, path: FilePath) -> None:
        self._file, self._path, self._after_header = file, path, b""

    def read_claim(self) -> Claim:
        with reading(self._path):
            claim, self._after_header = parse_header(self._file.read(MOST_HEADER_BYTES + 1))
        return claim

    def read_batches(self, claim: Claim) -> Iterator[memoryview]:
        if isinstance(claim, Loss):
            with reading(self._path):
                yield from read_records(self._after_header, self._file, claim.positions)


@contextmanager
def opened(path: FilePath) -> Iterator[Certificate]:
    """The file, or standard input for `"-"`. A refusal of it gains its name."""
    if not isinstance(path, str | os.PathLike):
        raise InvalidInputError(f"expected the path of a certificate, not {quoted(path)}")
    try:
        with open_input(path) as file:
            yield Certificate(file, path)
    except Refused as refusal:
        raise InvalidInputError(f"{input_name(path)}: {refusal}") from None
