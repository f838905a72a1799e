"""The evidence for a verdict, and its certificate."""

import os
from abc import ABC, abstractmethod
from array import array
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import ClassVar, Final, NamedTuple

from cardproof.canfield.state import State
from cardproof.certificate.claims import ANY_LOSS, Level, Loss, Refused, Win
from cardproof.certificate.header import format_header
from cardproof.certificate.records import RECORD_WORDS, write_records
from cardproof.certificate.reductions import Games, Reduction
from cardproof.errors import FileError
from cardproof.files import FilePath, atomic_writer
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
    """A `Level` of a loss, with the tables that hold its records."""

    reductions: frozenset[Reduction]
    dealt: int | None
    tables: Sequence[Table]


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
    def closed_sets(self) -> list[ClosedSet]: ...


def write_certificate(
    path: FilePath, state: State, result: Result, refutation: Refutation | None, at_most: int
) -> None:
    """Write nothing for `unknown`. An `at_most` below `ANY_LOSS` is the payout of the line."""
    try:
        if result.verdict is Verdict.WINNABLE:
            with atomic_writer(path) as file:
                file.write(format_header(Win(state, result.moves)))
        elif refutation is not None:
            sets, moves = refutation.closed_sets(), () if at_most == ANY_LOSS else result.moves
            loss = Loss(state, tuple(map(_level, sets)), at_most, moves, refutation.games)
            with atomic_writer(path) as file:
                file.write(format_header(loss))
                write_records(file, chain(*(batches(it) for each in sets for it in each.tables)))
    except FileError as error:
        raise CertificateNotWrittenError(str(error), result) from error
    except Refused as error:
        message = f"cannot write {os.fspath(path)}: {error}"
        raise CertificateNotWrittenError(message, result) from error


def batches(table: Table) -> Iterator[memoryview]:
    """The table's records. Each batch overwrites the last."""
    most_records = _MOST_RECORDS_IN_A_SLOT * min(_SLOTS_PER_BATCH, table.slots)
    words = memoryview(array("Q", [0]) * (RECORD_WORDS * most_records))
    for start in range(0, table.slots, _SLOTS_PER_BATCH):
        yield words[: table.export(start, min(start + _SLOTS_PER_BATCH, table.slots), words)]


def _level(closed: ClosedSet) -> Level:
    return Level(closed.reductions, closed.dealt, sum(it.count_records() for it in closed.tables))
