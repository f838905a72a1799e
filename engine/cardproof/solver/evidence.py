"""Writes the evidence for a verdict as a certificate."""

import os
from array import array
from collections.abc import Iterator
from itertools import chain
from typing import BinaryIO, Final

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.certificate.claims import ANY_LOSS, Level, Loss, Refused, Win
from cardproof.certificate.header import format_header
from cardproof.certificate.records import RECORD_WORDS, write_records
from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer
from cardproof.solver.bounds import Bounds
from cardproof.solver.kernel.export import export
from cardproof.solver.kernel.packing import WASTES_PER_SLOT
from cardproof.solver.kernel.table import Table
from cardproof.solver.relaxations import Refutation
from cardproof.solver.result import Result, Verdict

_SLOTS_PER_BATCH: Final = 1 << 14


class CertificateNotWrittenError(FileError):
    """The position was decided, and `result` has the verdict, but its certificate was not saved."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message, result)  # keeps the error picklable
        self.message, self.result = message, result

    def __str__(self) -> str:
        return self.message


def write_certificate(
    path: FilePath, state: State, result: Result, bounds: Bounds, *, at_most: int = ANY_LOSS
) -> None:
    """Write nothing for `unknown`. A lower `at_most` is the payout of the result's line."""
    if result.verdict is Verdict.UNKNOWN:
        return
    try:
        with atomic_writer(path) as file:
            if result.verdict is Verdict.WINNABLE:
                file.write(format_header(Win(state, result.moves)))
            else:
                bounds.write_loss(file, at_most, () if at_most == ANY_LOSS else result.moves)
    except FileError as error:
        raise CertificateNotWrittenError(str(error), result) from error
    except Refused as error:
        message = f"cannot write {os.fspath(path)}: {error}"
        raise CertificateNotWrittenError(message, result) from error


def write_refutation(
    file: BinaryIO, state: State, refutation: Refutation, at_most: int, moves: tuple[Move, ...]
) -> None:
    first, *coarser = (
        Level(
            reductions,
            one.game.dealt.bit_count() if one.game.free else None,
            sum(map(len, _batches(one.table))) // RECORD_WORDS,
        )
        for one, reductions in zip(refutation.sets, refutation.reductions, strict=True)
    )
    loss = Loss(
        state, first.reductions, first.dealt, first.positions, at_most, moves, tuple(coarser)
    )
    file.write(format_header(loss))
    write_records(file, chain.from_iterable(_batches(one.table) for one in refutation.sets))


def _batches(table: Table) -> Iterator[memoryview]:
    """The table's records. Each batch overwrites the last."""
    most_records = WASTES_PER_SLOT * min(_SLOTS_PER_BATCH, table.slots)
    words = memoryview(array("Q", [0]) * (RECORD_WORDS * most_records))
    for start in range(0, table.slots, _SLOTS_PER_BATCH):
        yield words[: export(table, start, min(start + _SLOTS_PER_BATCH, table.slots), words)]
