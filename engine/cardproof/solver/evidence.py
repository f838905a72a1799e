"""The evidence for a verdict, and its certificate."""

import os
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import BinaryIO, ClassVar, Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.certificate.claims import ANY_LOSS, Level, Loss, Refused, Win
from cardproof.certificate.header import format_header
from cardproof.certificate.records import RECORD_WORDS, write_records
from cardproof.certificate.reductions import Games
from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer
from cardproof.solver.limits import OutOfMemory
from cardproof.solver.result import Result, Verdict
from cardproof.solver.search.depth_first import DepthFirst
from cardproof.solver.search.game import Table
from cardproof.solver.search.lookahead import Lookahead

_SLOTS_PER_BATCH: Final = 1 << 14
_MOST_RECORDS_IN_A_SLOT: Final = 2


class CertificateNotWrittenError(FileError):
    """The position was decided, and `result` has the verdict, but its certificate was not saved."""

    def __init__(self, message: str, result: Result) -> None:
        super().__init__(message, result)  # keeps the error picklable
        self.message, self.result = message, result

    def __str__(self) -> str:
        return self.message


class ClosedSet(NamedTuple):
    level: Level
    tables: Iterable[Table]
    """They hold its records, and may be made only as they are asked for."""


class Refutation(ABC):
    """A search that found no position worth its goal, and then each level that it asked."""

    games: ClassVar[Games]

    def __init__(self, search: DepthFirst | Lookahead) -> None:
        self.searches = [search]
        level = search.lookahead if isinstance(search, DepthFirst) else search.coarser
        while level is not None:
            self.searches.append(level)
            level = level.coarser
        self.nbytes = sum(each.table.nbytes for each in self.searches)

    @abstractmethod
    def closed_sets(self, spare_bytes: int) -> list[ClosedSet]: ...


class Evidence(NamedTuple):
    """What the solver found for a position. It holds the search's memory until it is dropped."""

    state: State
    result: Result
    refutation: Refutation | None
    spare_bytes: int
    """What the memory limit leaves beside the refutation."""

    def loss(self, *, with_payout: bool) -> tuple[Loss, Iterator[memoryview]]:
        """The claim of a lost position, and its records. A payout is claimed only if proved."""
        assert self.refutation is not None
        sets = self.refutation.closed_sets(self.spare_bytes)
        at_most, moves = ANY_LOSS, tuple[Move, ...]()
        if with_payout and self.result.best_proved:
            at_most, moves = self.result.foundation_cards, self.result.moves
        levels = tuple(each.level for each in sets)
        tables = chain.from_iterable(each.tables for each in sets)
        loss = Loss(self.state, levels, at_most, moves, self.refutation.games)
        return loss, chain.from_iterable(map(batches, tables))


def write_loss(file: BinaryIO, loss: Loss, records: Iterable[memoryview]) -> None:
    file.write(format_header(loss))
    write_records(file, records)


def write_certificate(path: FilePath, evidence: Evidence, *, with_payout: bool) -> None:
    """Write nothing for `unknown`."""
    state, result, refutation, _ = evidence
    try:
        if result.verdict is Verdict.WINNABLE:
            with atomic_writer(path) as file:
                file.write(format_header(Win(state, result.moves)))
        elif refutation is not None:
            loss, records = evidence.loss(with_payout=with_payout)
            with atomic_writer(path) as file:
                write_loss(file, loss, records)
    except FileError as error:
        raise CertificateNotWrittenError(str(error), result) from error
    except (Refused, OutOfMemory, MemoryError) as error:
        cause = error if isinstance(error, Refused) else "there is not enough memory"
        message = f"cannot write {os.fspath(path)}: {cause}"
        raise CertificateNotWrittenError(message, result) from error


def batches(table: Table) -> Iterator[memoryview]:
    """The table's records. Each batch overwrites the last."""
    most_records = _MOST_RECORDS_IN_A_SLOT * min(_SLOTS_PER_BATCH, table.used)
    words = memoryview(array("Q", [0]) * (RECORD_WORDS * most_records))
    for start in range(0, table.slots, _SLOTS_PER_BATCH):
        yield words[: table.export(start, min(start + _SLOTS_PER_BATCH, table.slots), words)]
