"""Holds a line for proved code, as the spec numbers its moves."""

from array import array
from collections.abc import Sequence

import cython

from cardproof.canfield.moves import DEAL, Move

_KINDS = {"deal": 0, "redeal": 1, "foundation": 2, "tableau": 3}


class Line:
    """It claims to leave `cards_up` on the foundations. The `notes` may be any numbers."""

    def __init__(self, moves: Sequence[Move], cards_up: int) -> None:
        self.moves, self.cards_up = len(moves), cards_up
        self._parts = bytearray(3 * self.moves)
        for time in range(self.moves):
            if (move := moves[time]) is DEAL:  # half of a line, and all zeros
                continue
            self._parts[3 * time] = _KINDS[move.kind]
            if (card := move.card) is not None:
                self._parts[3 * time + 1] = card._number
            if (pile := move.pile) is not None:
                self._parts[3 * time + 2] = 2 + pile
        self.notes = array("i")

    def card(self, time: int) -> int:
        return self._parts[3 * time + 1] if 0 <= time < self.moves else 0

    def target(self, time: int) -> int:
        return self._parts[3 * time + 2] if 0 <= time < self.moves else 0

    if not cython.compiled:  # inputs.pxd has their twins, which are inlined

        def kind(self, time: int) -> int:
            return self._parts[3 * time] if 0 <= time < self.moves else 0

        def note(self, index: int) -> int:
            return self.notes[index] if 0 <= index < len(self.notes) else 0
