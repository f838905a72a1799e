"""A loss holds if its set has the start, has no win, and is closed under moves."""

from array import array

import cython

from cardproof.certificate.claims import Flaw, Loss
from cardproof.certificate.reductions import Reduction
from cardproof.checker.layout_game import LayoutGame
from cardproof.checker.start import start_record
from cardproof.checker.twin_game import TwinGame

if not cython.compiled:
    from cardproof.checker.digging import Digging
    from cardproof.checker.game import Game
    from cardproof.checker.intrinsics import empty, has, least, only
    from cardproof.checker.position_set import PositionSet


def game_of(loss: Loss) -> "Game":
    return TwinGame(loss) if Reduction.TWINS in loss.reductions else LayoutGame(loss)


class Closure:
    """Add every record, then check the start and every slot. A failed check raises `Flaw`."""

    def __init__(self, loss: Loss) -> None:
        self.game, self.start = game_of(loss), start_record(loss)
        self.positions = PositionSet(loss.positions)
        self.slots = self.positions.slots
        self.uses_reach = Reduction.REACH in loss.reductions
        self.digging = Digging(self.game) if Reduction.DIGGING in loss.reductions else None
        self.record = memoryview(array("Q", [0] * 4))

    def add(self, records: memoryview) -> None:
        count = len(records) // 4
        for index in range(count):
            if index % 16 == 0:
                self.positions.expect(records, index, min(index + 16, count))
            if not self.positions.add(records, 4 * index):
                raise Flaw("one of its records is not a position")

    def check_start(self) -> None:
        if not self.game.enter(self.start, 0):
            raise RuntimeError("the checker cannot read a valid position")
        self.game.stay()
        if not self._has_every_result():
            raise Flaw("its set does not have the starting position")

    def check_slots(self, start: int, stop: int) -> None:
        for slot in range(start, stop):
            if not self.positions.fetch(slot, self.record):
                continue
            if not self.game.enter(self.record, 0):
                raise Flaw("one of its records is not a position")
            if self.game.is_won():
                raise Flaw("its set has a won position")
            self.game.move()
            if not (self._has_every_result() or self._is_dropped()):
                raise Flaw("a move leads out of its set")

    def _is_dropped(self) -> bool:
        return self.digging is not None and self.digging.drops()

    def _has_every_result(self) -> bool:
        self.positions.expect(self.game.results, 0, self.game.result_count)
        index = 0
        while index < self.game.result_count and self._is_present(self.game.results, 4 * index):
            index += 1
        return index == self.game.result_count

    def _is_present(self, records: memoryview, at: int) -> bool:
        wastes, waste = self.positions.wastes(records, at), records[at + 3] >> 32
        if has(wastes, waste):
            return True
        played = records[at] | records[at + 1]
        wanted, covered = self.game.reach(played, waste), empty()
        while wastes:
            in_reach = self.game.reach(played, least(wastes))
            wastes &= ~only(least(wastes))
            covered |= in_reach
            if in_reach == wanted or (self.uses_reach and wanted & ~covered == 0):
                return True
        return False
