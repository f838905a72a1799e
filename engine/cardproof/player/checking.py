"""A second opinion on the planner's line: does it throw away orders that could be won?"""

from collections.abc import Callable, Iterable
from itertools import islice
from typing import Final

from cardproof.player.kernel.network import WHOLE, WIN
from cardproof.player.lines import Line
from cardproof.player.referee import LOST, UNDECIDED, WON, Referee

STEP_PRICE: Final = WIN // 600
"""So that the shorter of two lines that are worth the same is played."""

_SOLVER_WEIGHT: Final = 4  # against the network's 1
_FEW_RIVALS: Final = 6  # are tried even where only a quicker win is at stake
_MOST_PROPOSALS: Final = 10


def share(points: list[int]) -> int:
    """Of the most that so many worlds could give."""
    return WHOLE * sum(points) // (WON * len(points))


class Contest:
    """Lines are tried in the same worlds, each against the best so far.

    A score joins the solver's points, which take no account of having to guess, and the network's
    value, which does but can be far out.
    """

    def __init__(
        self, referee: Referee, first: Line, revalued: Callable[[Line], Line], *, gives_up: bool
    ) -> None:
        self._referee, self._revalued = referee, revalued
        self._worlds = range(len(referee.worlds))
        self._best, self._tried = first if gives_up else revalued(first), {first.end}
        self._points = [LOST if gives_up else referee.points(first.end, it) for it in self._worlds]
        self._most = [
            referee.most_points(first.root, world, points)
            for world, points in enumerate(self._points)
        ]

    def winner(self, rivals: Iterable[Line], propose: Callable[[int], Line | None]) -> Line:
        """`propose` gives the solver's own line in a world that it wins."""
        if self._points != self._most:
            untried = (each for each in rivals if each.end not in self._tried)
            for index, rival in enumerate(untried):
                if index >= _FEW_RIVALS and not any(map(self._is_thrown_away, self._worlds)):
                    break
                self._try(rival)
            missed = (it for it in self._worst_first() if self._can_be_won_better(it))
            for world in islice(missed, _MOST_PROPOSALS):
                if (line := propose(world)) and line.end not in self._tried:
                    self._try(line)
        return self._best._replace(points=share(self._points))

    def _worst_first(self) -> list[int]:
        return sorted(self._worlds, key=lambda world: self._points[world] - self._most[world])

    def _is_thrown_away(self, world: int) -> bool:
        return self._points[world] == LOST != self._most[world]

    def _can_be_won_better(self, world: int) -> bool:
        return self._most[world] > max(self._points[world], UNDECIDED)

    def _try(self, line: Line) -> None:
        """Where it has yet to be tried, it is hoped to get back half of what the best one misses.

        It is dropped as soon as even that leaves it behind.
        """
        self._tried.add(line.end)
        to_beat = self._score(self._best, self._points)
        points = [(best + most) // 2 for best, most in zip(self._points, self._most, strict=True)]
        for world in self._worst_first():
            points[world] = self._referee.points(line.end, world, most=self._most[world])
            if self._score(line, points) <= to_beat:
                return
        if self._score(line := self._revalued(line), points) > to_beat:
            self._best, self._points = line, points

    def _score(self, line: Line, points: list[int]) -> int:
        won = WIN * sum(points) // (WON * len(points))
        return line.value + _SOLVER_WEIGHT * (won - STEP_PRICE * len(line.steps))
