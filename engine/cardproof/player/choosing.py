"""Choosing a line: plan, and then look past the reveal of each of the best candidates."""

from collections.abc import Sequence
from dataclasses import dataclass
from operator import attrgetter
from typing import Final, NamedTuple

from cardproof.canfield.rules import Rules, counts_passes
from cardproof.player.kernel.board import Position, Step
from cardproof.player.kernel.network import WHOLE, WIN
from cardproof.player.kernel.planner import (
    DIGGING,
    DIVING,
    GUIDED,
    IMAGINED_STOCKS,
    MOST_CANDIDATES,
    PATIENCE,
    SHORTEST,
    Planner,
)


class Line(NamedTuple):
    value: int
    root: Position
    steps: list[Step]
    end: Position


class Round(NamedTuple):
    """Value again the best `width` candidates within `margin` of the best."""

    width: int
    margin: int
    positions: int
    """The limit of each plan after a card has shown."""
    reveals: int = 1


@dataclass(frozen=True, slots=True)
class Budget:
    positions: int
    """The limit of the first plan."""
    rounds: tuple[Round, ...]
    ending: int
    """The limit of a search for the most that the known cards pay."""

    @property
    def capacity(self) -> int:
        limits = (self.positions, *(each.positions for each in self.rounds))
        return max(self.ending, PATIENCE * max(limits))


_NEARLY_WON: Final = 97 * WHOLE  # where more thought has little to gain
GLANCE: Final = Budget(100, (), 4000)
_value: Final = attrgetter("value")


def budget_for(rules: Rules, effort: int) -> Budget:
    if counts_passes(rules):
        return Budget(1000 * effort, (Round(3 + effort, 3 * WHOLE, 40 * effort),), 50_000 * effort)
    if rules.passes == 1 and rules.build == "any":  # far more lines lead to each reveal
        return Budget(300 * effort, (Round(2 + effort, WHOLE, 40 * effort),), 50_000 * effort)
    if rules.passes == 1:
        rounds = Round(4, WHOLE, 100 * effort), Round(1 + effort, WHOLE // 10, 50 * effort, 2)
        return Budget(300 * effort, rounds, 100_000 * effort)
    scale = 2 * effort if rules.autofill and rules.draw == 3 else effort  # its searches end sooner
    rounds = Round(8 + 2 * effort, 10 * WHOLE, 50 * scale), Round(3, 4 * WHOLE, 250 * scale)
    return Budget(2500 * scale, rounds, 100_000 * effort)


class Chooser:
    """Chooses among the lines of the planner's board. The same roots give the same line."""

    def __init__(self, planner: Planner, budget: Budget) -> None:
        self.planner, self.budget = planner, budget
        self._looked_at: dict[tuple[Position, Round], int] = {}

    def best(self, roots: Sequence[Position], *, skips_shuffles: bool = False) -> Line:
        """The best line from any of the roots. It has no step if nothing can be gained."""
        board, positions, rounds = self.planner.board, self.budget.positions, self.budget.rounds
        board.set_position(roots[0])
        if board.redeals and board.unseen & board.talon:
            positions, rounds = positions // IMAGINED_STOCKS, ()
        lines = []
        if board.hidden:
            width = rounds[0].width if rounds else 1
            found = self.planner.candidates(roots, positions, width, skips_shuffles)
            lines = [Line(*candidate) for candidate in found]
        if not lines:
            return self._cash_in(roots, skips_shuffles)
        for each in rounds:
            close = [line for line in lines if line.value >= lines[0].value - each.margin]
            is_nearly_won = lines[0].value > _NEARLY_WON
            if each is not rounds[0] and (len(close) == 1 or is_nearly_won):
                break
            width = 2 if is_nearly_won else each.width
            lines = [self._revalued(line, each) for line in close[:width]]
            lines.sort(key=lambda line: -line.value)
        return lines[0]

    def _cash_in(self, roots: Sequence[Position], skips_shuffles: bool) -> Line:
        """The most that the known cards pay: by a short line, unless a long one pays more."""
        search, limit = self.planner.best_known_line, self.budget.ending
        best = Line(*search(roots, limit // 10, skips_shuffles, SHORTEST))
        is_settled = best.value == WIN or not self.planner.tree.waiting
        board = self.planner.board
        if not is_settled and board.open_reserve and not board.hidden and board.has_wide_choice():
            best = max(best, *self._down_the_reserve(roots, skips_shuffles), key=_value)
        manners = (GUIDED, DIGGING, DIVING) if self.planner.guides_endings() else (DIGGING, DIVING)
        for manner in manners:
            if best.value < WIN and not is_settled:
                best = max(best, Line(*search(roots, limit, skips_shuffles, manner)), key=_value)
                is_settled = not self.planner.tree.waiting
        return best

    def _down_the_reserve(self, roots: Sequence[Position], skips_shuffles: bool) -> list[Line]:
        """A beam through an open reserve: keep the best few ways to each card, and go on from all.

        One search of the whole game would spend itself on the variations of its first hope.
        """
        planner, board = self.planner, self.planner.board
        ways = {root: Line(0, root, [], root) for root in roots}

        def extended(line: Line) -> Line:
            way = ways[line.root]
            return line._replace(root=way.root, steps=way.steps + line.steps)

        board.set_position(roots[0])
        for covered in range(board.reserve - 1, 0, -1):
            board.cover(covered)
            limit = self.budget.positions
            found = planner.candidates(list(ways), limit, MOST_CANDIDATES, skips_shuffles)
            if not found:
                break
            ways = {line.end: line for line in [extended(Line(*each)) for each in found]}
            skips_shuffles = False
        board.cover(0)
        limit = self.budget.ending // 10
        return [
            extended(Line(*planner.best_known_line(list(ways), limit, skips_shuffles, manner)))
            for manner in (SHORTEST, GUIDED, DIVING)
        ]

    def _revalued(self, line: Line, terms: Round) -> Line:
        if (line.end, terms) not in self._looked_at:
            self.planner.board.set_position(line.end)
            value = self.planner.look_ahead(terms.positions, terms.reveals)
            self._looked_at[line.end, terms] = value
        return line._replace(value=self._looked_at[line.end, terms])
