"""The trained networks' files.

A file is a line with the format's name and version, a line of JSON, the table's rows as
little-endian 16-bit integers, and a checksum. docs/programmers/formats.md has the details.
"""

import json
import sys
import zlib
from array import array
from dataclasses import dataclass
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any, Final, NamedTuple

from cardproof.canfield.rules import Rules, rule_fields, rules_from_fields
from cardproof.canfield.view import Sees, as_sees
from cardproof.errors import FileError, InvalidInputError, NeedsUpgradeError
from cardproof.files import read_bytes
from cardproof.player.kernel.network import Network

FOLDER: Final = Path(__file__).with_name("networks")
VERSION: Final = 3

_FORMAT: Final = b"cardproof-weights"
_CHECKSUM_BYTES: Final = 4
_MOST_BYTES: Final = 2**23

Fit = tuple[int, ...]
"""The weights, in 256ths, that turn the signs of an outlook into log-odds."""


class MissingNetworkError(FileError):
    """The web app fetches a network only when it is first missed."""

    def __init__(self, path: Path) -> None:
        super().__init__(path)  # keeps the error picklable
        self.path = path

    def __str__(self) -> str:
        return f"cannot read {self.path}: it is missing; reinstall cardproof"


class Calibration(NamedTuple):
    """For one game, a fit at each of its stages: of the share of the money, and of a win."""

    rules: Rules
    sees: Sees
    money: tuple[Fit, ...]
    win: tuple[Fit, ...]


@dataclass(frozen=True, slots=True)
class Weights:
    table: "array[int]"
    output: tuple[int, ...]
    bias: int
    calibrations: tuple[Calibration, ...] = ()

    def network(self) -> Network:
        return Network(self.table, self.output, self.bias)


def path_of(family: str, folder: Path = FOLDER) -> Path:
    return folder / f"{family}.weights"


@cache
def shipped(family: str) -> tuple[Network, tuple[Calibration, ...]]:
    if not (path := path_of(family)).exists():
        raise MissingNetworkError(path)
    try:
        weights = decode(read_bytes(path, most_bytes=_MOST_BYTES))
        return weights.network(), weights.calibrations
    except ValueError as error:
        raise FileError(f"cannot use {path}: {error}; reinstall cardproof") from error


def encode(weights: Weights) -> bytes:
    header = {
        "rows": len(weights.table) // len(weights.output),
        "output": weights.output,
        "bias": weights.bias,
        "calibrations": [
            each._asdict() | {"rules": rule_fields(each.rules)} for each in weights.calibrations
        ],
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
        calibrations = _calibrations(header, int(version))
    except (ValueError, KeyError, TypeError) as error:
        raise InvalidInputError("its header is damaged") from error
    fits = [fit for each in calibrations for fit in each.money + each.win]
    if any(type(number) is not int for number in (rows, bias, *output, *chain(*fits))):
        raise InvalidInputError("its header is damaged")
    if len(table) != (size := 2 * rows * len(output)):
        raise InvalidInputError(f"its table has {len(table)} bytes where {size} are needed")
    return Weights(_little(array("h", table)), output, bias, calibrations)


def _calibrations(header: dict[str, Any], version: int) -> tuple[Calibration, ...]:
    if version < 3:  # one for all rules, of the network's log-odds alone
        fits = tuple((slope, 0, 0, shift) for slope, shift in header["calibration"])
        return (Calibration(Rules(), "all", fits, fits),) if fits else ()
    return tuple(
        Calibration(
            rules_from_fields(each["rules"]),
            as_sees(each["sees"]),
            tuple(map(tuple, each["money"])),
            tuple(map(tuple, each["win"])),
        )
        for each in header["calibrations"]
    )


def _checksum(body: bytes) -> bytes:
    return zlib.crc32(body).to_bytes(_CHECKSUM_BYTES, "little")


def _little(table: "array[int]") -> "array[int]":
    """Between this machine's byte order and the file's."""
    if sys.byteorder == "big":
        table = table[:]
        table.byteswap()
    return table
