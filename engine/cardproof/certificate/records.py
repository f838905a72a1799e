"""The positions of a loss: one zlib stream of records, which is never held whole."""

import sys
import zlib
from array import array
from collections import deque
from collections.abc import Iterable, Iterator, Set
from enum import IntEnum
from io import BytesIO
from typing import BinaryIO, Final

from cardproof.certificate.claims import Flaw, Refused
from cardproof.certificate.reductions import Reduction

RECORD_WORDS: Final = 4

_RECORD_BYTES: Final = 8 * RECORD_WORDS
_BLOCK_BYTES: Final = _RECORD_BYTES << 14
_READ_BYTES: Final = 1 << 16
_SLACK_BYTES: Final = 1 << 20


class Kind(IntEnum):
    """Which of the suits games a record belongs to. See docs/researchers/games.md."""

    EXACT = 0
    COUNTED = 1
    BURIED = 2
    TWINS = 3


NAMED_FOR: Final = {
    Kind.EXACT: Reduction.REACH,
    Kind.COUNTED: Reduction.COUNTING,
    Kind.BURIED: Reduction.RANK_DIGGING,
    Kind.TWINS: Reduction.TWIN_COUNTING,
}
"""The reduction that a loss must name if it has such records."""


def kinds_in(reductions: Set[Reduction]) -> list[Kind]:
    return [kind for kind, name in NAMED_FOR.items() if name in reductions]


def write_records(file: BinaryIO, batches: Iterable[memoryview]) -> None:
    """Write batches of 64-bit words, each a whole number of records."""
    packer, pending = zlib.compressobj(1, strategy=zlib.Z_RLE), bytearray()
    for batch in batches:
        pending += _little_endian(batch.tobytes())
        while len(pending) >= _BLOCK_BYTES:
            file.write(packer.compress(_by_column(pending[:_BLOCK_BYTES])))
            del pending[:_BLOCK_BYTES]
    file.write(packer.compress(_by_column(pending)) + packer.flush())


def read_records(opening: bytes, file: BinaryIO, count: int) -> Iterator[memoryview]:
    """Batches of exactly `count` records, from a stream that begins with `opening`.

    They are counted before the first is given, so a caller may then make room for them all.
    """
    size = count * _RECORD_BYTES
    if size > _BLOCK_BYTES:
        copy = None if file.seekable() else BytesIO()
        start = 0 if copy else file.tell()
        deque(_blocks(_Stream(opening, file, size, copy), size), maxlen=0)
        file = copy or file
        file.seek(start)
    for block in _blocks(_Stream(opening, file, size, None), size):
        yield memoryview(_little_endian(_by_row(block)))


def _blocks(stream: "_Stream", left: int) -> Iterator[bytearray]:
    while True:
        block = stream.read(wanted := min(left, _BLOCK_BYTES))
        if len(block) < wanted:
            raise Flaw("it has fewer positions than its header says")
        left -= wanted
        if not left:
            stream.expect_end()
        yield block
        if not left:
            return


class _Stream:
    """Unpacks no more than it is asked for. What it reads goes to `copy` too."""

    def __init__(self, opening: bytes, file: BinaryIO, size: int, copy: BinaryIO | None) -> None:
        self._unpacker, self._packed, self._file = zlib.decompressobj(), opening, file
        self._bytes_left, self._copy = 2 * size + _SLACK_BYTES - len(opening), copy

    def read(self, size: int) -> bytearray:
        unpacked = bytearray()
        while len(unpacked) < size and not self._unpacker.eof:
            packed = self._packed or self._more()
            try:
                part = self._unpacker.decompress(packed, size - len(unpacked))
            except zlib.error:
                raise Flaw("its positions are damaged") from None
            if not (packed or part or self._unpacker.eof):
                raise Flaw("its end is cut off")
            unpacked += part
            self._packed = self._unpacker.unconsumed_tail
        return unpacked

    def expect_end(self) -> None:
        surplus = len(self.read(_SLACK_BYTES))
        if surplus == _SLACK_BYTES:
            raise Refused("it unpacks to far more than its header says")
        if surplus:
            raise Flaw("it has more positions than its header says")
        if self._unpacker.unused_data or self._file.read(1):
            raise Flaw("something follows its end")

    def _more(self) -> bytes:
        packed = self._file.read(_READ_BYTES)
        self._bytes_left -= len(packed)
        if self._bytes_left < 0:
            raise Refused("it is far larger than its header says")
        if self._copy is not None:
            self._copy.write(packed)
        return packed


def _by_column(block: bytearray) -> bytes:
    """Like bytes of different records pack better, and faster, side by side."""
    return b"".join(block[column::_RECORD_BYTES] for column in range(_RECORD_BYTES))


def _by_row(block: bytearray) -> bytearray:
    rows, count = bytearray(len(block)), len(block) // _RECORD_BYTES
    for column in range(_RECORD_BYTES):
        rows[column::_RECORD_BYTES] = block[column * count : (column + 1) * count]
    return rows


def _little_endian(content: bytes | bytearray) -> "array[int]":
    """Converts between this machine's words and the file's, in either direction."""
    words = array("Q", content)
    if sys.byteorder == "big":
        words.byteswap()
    return words
