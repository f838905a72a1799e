"""What every portfolio of searches does: close the gap between a line and a proof."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import BinaryIO

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE
from cardproof.solver.limits import OutOfTime
from cardproof.solver.result import Verdict


class Bounds(ABC):
    """A known line reaches `cards` foundation cards, and no line passes `ceiling`."""

    def __init__(self, state: State) -> None:
        self.cards, self.ceiling = state.foundation_cards, PACK_SIZE
        self.method = "no search needed"
        self._seeks_payout = False

    def run(self, *, best: bool, before_payout: Callable[[Verdict], None] | None = None) -> None:
        """Search until the position is decided and, with `best`, its payout too."""
        limit = "memory"
        try:
            if not self._is_settled:
                self._take_turns()
            if best and self.ceiling < PACK_SIZE:
                if before_payout is not None:
                    before_payout(self.verdict)
                self._seeks_payout = True
                if not self._is_settled:
                    self._take_turns()
        except OutOfTime:
            limit = "time"
        if self.cards < self.ceiling == PACK_SIZE:
            self.method = f"{limit} limit"

    @property
    def verdict(self) -> Verdict:
        if self.cards == PACK_SIZE:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.ceiling < PACK_SIZE else Verdict.UNKNOWN

    @abstractmethod
    def moves(self) -> tuple[Move, ...]:
        """The line that reaches `cards`."""

    @abstractmethod
    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        """A line that puts as many cards up, and whether none is shorter."""

    @abstractmethod
    def write_loss(self, file: BinaryIO, at_most: int, moves: tuple[Move, ...]) -> None:
        """The certificate that no play puts up more than `at_most` cards."""

    @abstractmethod
    def _take_turns(self) -> None:
        """Search until the goal is reached or ruled out, or no search has room to go on."""

    @property
    def _goal(self) -> int:
        """The foundation cards that the searches are trying to reach or to rule out."""
        return self.cards + 1 if self._seeks_payout else PACK_SIZE

    @property
    def _is_settled(self) -> bool:
        return self.cards == self.ceiling or self.ceiling < self._goal
