"""Closes the gap between the best line found and the least bound shown."""

from collections.abc import Callable, Iterable
from typing import Final, Protocol

from cardproof.canfield.moves import Move
from cardproof.canfield.transition import PACK_SIZE
from cardproof.solver.evidence import Refutation
from cardproof.solver.limits import Allowance, LimitReached
from cardproof.solver.result import Verdict
from cardproof.solver.search.game import Line
from cardproof.solver.search.runs import GetLine, OnLine
from cardproof.solver.turns import Finding, Lane, Reached, take_turns

EXACT: Final = "exact search"


class Searches(Protocol):
    """What a set of games offers for one position."""

    def lanes(self, portfolio: "Portfolio") -> Iterable[Lane]:
        """Those that read a payout's goal must come first, since the others can raise it."""

    def moves(self, line: Line, tidy: bool) -> tuple[Move, ...]:
        """Idle moves may stay in a line that need not be tidy."""

    def shortened(self, moves: tuple[Move, ...]) -> tuple[tuple[Move, ...], bool]:
        """A line that puts as many cards up, and whether none is shorter."""


class Portfolio:
    """`line` reaches `cards` foundation cards, and by `refutation` no line passes `ceiling`."""

    def __init__(self, searches: Searches, cards: int, allowance: Allowance, jobs: int) -> None:
        self._searches, self._allowance, self._jobs = searches, allowance, jobs
        self.cards, self.ceiling = cards, PACK_SIZE
        self.line: Line = ()
        self.refutation: Refutation | None = None
        self.method = "no search needed"
        self.seeks_payout = False

    def run(self, *, best: bool, before_payout: Callable[[Verdict], None] | None = None) -> None:
        """Search until the position is decided and, with `best`, its payout too."""
        limit = "memory"
        try:
            self._settle()
            if best and self.ceiling < PACK_SIZE:
                if before_payout is not None:
                    before_payout(self.verdict)
                self.seeks_payout = True
                self._settle()
        except LimitReached as reached:
            limit = str(reached)
        if self.verdict is Verdict.UNKNOWN:
            self.method = f"{limit} limit"

    @property
    def verdict(self) -> Verdict:
        if self.cards == PACK_SIZE:
            return Verdict.WINNABLE
        return Verdict.UNWINNABLE if self.ceiling < PACK_SIZE else Verdict.UNKNOWN

    @property
    def goal(self) -> int:
        """The foundation cards that the searches are trying to reach or to rule out."""
        return self.cards + 1 if self.seeks_payout else PACK_SIZE

    def on_line(self, lane: Lane, method: str) -> OnLine:
        def note(cards: int, line: GetLine) -> None:
            if cards > self.cards:
                lane.findings.append(Reached(method, cards, line()))

        return note

    @property
    def _is_settled(self) -> bool:
        return self.cards == self.ceiling or self.ceiling < self.goal

    def _settle(self) -> None:
        """Search until the goal is reached or ruled out, or no search has room to go on."""
        if not self._is_settled:
            take_turns(self._searches.lanes(self), self._allowance, self._learn, self._jobs)

    def _learn(self, finding: Finding) -> bool:
        if isinstance(finding, Reached):
            if finding.cards > self.cards:
                self.cards, self.line = finding.cards, finding.line
                if self.cards == PACK_SIZE:
                    self.method = finding.method
        elif finding.ceiling < self.ceiling:
            if self.refutation is None:
                self.method = finding.method
            else:
                self._allowance.give_back(self.refutation)
            self._allowance.keep(finding.refutation)  # it outlives its search
            self.ceiling, self.refutation = finding.ceiling, finding.refutation
        return self._is_settled
