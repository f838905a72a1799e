"""Certificates taken apart and put together as docs/programmers/formats.md describes them."""

import json
import struct
import zlib
from itertools import chain, islice
from pathlib import Path

from cardproof import canfield
from cardproof.canfield.rules import rule_fields
from cardproof.certificate.claims import Level, Loss

FIXTURES = Path(__file__).parents[1] / "data" / "certificates"
WIN = FIXTURES / "v1-win.cert"
LOSSES = sorted(FIXTURES.glob("v1-loss-*.cert"))
LOSS_THEOREM = "loss.no_play_beats_an_accepted_certificate"
FAMILY_THEOREM = "family.no_play_beats_an_accepted_certificate"

# Memory bounds the positions that a search can hold, so this ends it whatever the machine's speed.
WITHIN_A_BUDGET = {"time_limit": float("inf"), "memory_limit": 4}

_BLOCK = 16384


def opened(path):
    """The header, and the records as tuples of four words."""
    line, _, packed = Path(path).read_bytes().partition(b"\n")
    columns, records = zlib.decompress(packed) if packed else b"", []
    for start in range(0, len(columns), 32 * _BLOCK):
        block = columns[start : start + 32 * _BLOCK]
        count = len(block) // 32
        records += [struct.unpack("<4Q", block[row::count]) for row in range(count)]
    return json.loads(line), records


def forged(path, header, records=None, **changes):
    """Write a well-formed file, whatever it claims."""
    packed = b""
    if records is not None:
        header = header | {"positions": len(records)}
        rows = [struct.pack("<4Q", *record) for record in records]
        blocks = [b"".join(rows[start : start + _BLOCK]) for start in range(0, len(rows), _BLOCK)]
        packed = zlib.compress(b"".join(block[at::32] for block in blocks for at in range(32)))
    path.write_bytes(json.dumps(header | changes).encode() + b"\n" + packed)
    return path


def one_set(state, reductions, dealt=None, positions=0, **fields):
    return Loss(state, (Level(frozenset(reductions), dealt, positions),), **fields)


def about(state):
    return {"rules": rule_fields(state.rules), "position": json.loads(canfield.dumps(state))}


def opened_sets(path):
    """The header, and the records of each of its sets."""
    header, records = opened(path)
    rest = iter(records)
    return header, [list(islice(rest, each["positions"])) for each in (header, *header["coarser"])]


def with_sets(path, header, sets):
    sizes = [{"positions": len(records)} for records in sets]
    coarser = [each | size for each, size in zip(header["coarser"], sizes[1:], strict=True)]
    return forged(path, header, list(chain(*sets)), **sizes[0], coarser=coarser)
