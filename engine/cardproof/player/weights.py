"""The trained networks' files.

A file is a line with the format's name and version, a line of JSON, the table's rows as
little-endian 16-bit integers, and a checksum. docs/fair-play.md has the details.
"""

import json
import sys
import zlib
from array import array
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Final

from cardproof.errors import FileError, InvalidInputError, NeedsUpgradeError
from cardproof.files import read_bytes
from cardproof.player.kernel.network import Network

FOLDER: Final = Path(__file__).with_name("networks")
VERSION: Final = 2

_FORMAT: Final = b"cardproof-weights"
_CHECKSUM_BYTES: Final = 4
_MOST_BYTES: Final = 2**23

Calibration = tuple[tuple[int, int], ...]
"""For each stage of a game, the slope and the shift that correct the log-odds of an estimate."""


@dataclass(frozen=True, slots=True)
class Weights:
    table: "array[int]"
    output: tuple[int, ...]
    bias: int
    calibration: Calibration = ()

    def network(self) -> Network:
        return Network(self.table, self.output, self.bias)


def path_of(family: str, folder: Path = FOLDER) -> Path:
    return folder / f"{family}.weights"


@cache
def shipped(family: str) -> tuple[Network, Calibration]:
    path = path_of(family)
    try:
        weights = decode(read_bytes(path, most_bytes=_MOST_BYTES))
        return weights.network(), weights.calibration
    except ValueError as error:
        raise FileError(f"cannot use {path}: {error}; reinstall cardproof") from error


def encode(weights: Weights) -> bytes:
    header = {
        "rows": len(weights.table) // len(weights.output),
        "output": weights.output,
        "bias": weights.bias,
        "calibration": weights.calibration,
    }
    first_line = b"%s %d" % (_FORMAT, VERSION)
    body = b"\n".join([first_line, json.dumps(header).encode(), bytes(_little(weights.table))])
    return body + _checksum(body)


def decode(content: bytes) -> Weights:
    first_line, _, rest = content.partition(b"\n")
    name, _, version = first_line.partition(b" ")
    if name != _FORMAT or not version.isdigit():
        raise InvalidInputError("it is not a file of weights")
    if int(version) > VERSION:
        raise NeedsUpgradeError(f"version {int(version)} of the weights needs a later release")
    if int(version) != 1:
        if _checksum(content[:-_CHECKSUM_BYTES]) != content[-_CHECKSUM_BYTES:]:
            raise InvalidInputError("it is damaged, as its checksum shows")
        rest = rest[:-_CHECKSUM_BYTES]
    line, _, table = rest.partition(b"\n")
    try:
        header = json.loads(line)
        rows, bias, output = header["rows"], header["bias"], tuple(header["output"])
        calibration = tuple((slope, shift) for slope, shift in header["calibration"])
    except (ValueError, KeyError, TypeError) as error:
        raise InvalidInputError("its header is damaged") from error
    if any(type(number) is not int for number in (rows, bias, *output, *sum(calibration, ()))):
        raise InvalidInputError("its header is damaged")
    if len(table) != (size := 2 * rows * len(output)):
        raise InvalidInputError(f"its table has {len(table)} bytes where {size} are needed")
    return Weights(_little(array("h", table)), output, bias, calibration)


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES, "little")


def _little(table: "array[int]") -> "array[int]":
    """Between this machine's byte order and the file's."""
    if sys.byteorder == "big":
        table = table[:]
        table.byteswap()
    return table
