"""Writes the positions that show a loss as a certificate."""

from array import array
from collections.abc import Iterator
from typing import BinaryIO, Final, NamedTuple, Protocol

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.certificate.claims import FamilyLoss
from cardproof.certificate.family import Kind, reductions_for
from cardproof.certificate.header import format_header
from cardproof.certificate.records import write_records
from cardproof.solver.family.digging import FamilyDigger
from cardproof.solver.family.export import export, list_failures
from cardproof.solver.family.lookahead import FamilyLookahead
from cardproof.solver.family.packing import DIGGING_STATES, WORDS
from cardproof.solver.family.searches import new_table, with_room
from cardproof.solver.family.table import FamilyTable
from cardproof.solver.limits import Allowance

_SLOTS_PER_BATCH: Final = 1 << 14


class WritesLoss(Protocol):
    def write_loss(
        self, file: BinaryIO, at_most: int, moves: tuple[Move, ...], *, state: State
    ) -> None: ...


class Evidence(NamedTuple):
    """Between them, these have the start and are closed under moves."""

    exact: FamilyTable | None
    counted: FamilyLookahead | None

    def write_loss(
        self, file: BinaryIO, at_most: int, moves: tuple[Move, ...], *, state: State
    ) -> None:
        tables = {Kind.EXACT: self.exact}
        if self.counted is not None:
            tables |= {Kind.COUNTED: self.counted.lost, Kind.BURIED: _buried(self.counted)}
        used = {kind: table for kind, table in tables.items() if table is not None and table.used}
        positions = sum(table.used for table in used.values())
        loss = FamilyLoss(state, reductions_for(used), positions, at_most, moves)
        file.write(format_header(loss))
        batches = (each for kind in used for each in _batches(used[kind], state.base, kind))
        write_records(file, batches)


def _buried(counted: FamilyLookahead) -> FamilyTable | None:
    """The states that digging went through. Only a certificate needs them, so it lists them."""
    if counted.digger is None:
        return None
    unlimited = Allowance(float("inf"), float("inf"), None)
    digger, lost, slot = FamilyDigger(counted.game), counted.lost, 0
    failures = new_table(counted.game, unlimited)
    while slot < lost.slots:
        digger.failures = failures = with_room(failures, DIGGING_STATES, counted.game, unlimited)
        slot = list_failures(digger, lost, slot, min(slot + _SLOTS_PER_BATCH, lost.slots))
    return failures


def _batches(table: FamilyTable, base: int, kind: Kind) -> Iterator[memoryview]:
    """The table's records. Each batch overwrites the last."""
    words = memoryview(array("Q", [0]) * (WORDS * min(_SLOTS_PER_BATCH, table.slots)))
    for start in range(0, table.slots, _SLOTS_PER_BATCH):
        stop = min(start + _SLOTS_PER_BATCH, table.slots)
        yield words[: export(table, start, stop, base, kind, words)]
