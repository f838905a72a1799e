"""Choosing a line: plan, look past the reveal of the best candidates, and ask the solver."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from operator import attrgetter
from typing import Final, NamedTuple

from cardproof.canfield.rules import Rules, counts_passes
from cardproof.certificate.reductions import Games, games_for
from cardproof.player.checking import STEP_PRICE, Contest, share
from cardproof.player.kernel.board import Position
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
from cardproof.player.lines import Line, leading_shuffles
from cardproof.player.referee import Referee
from cardproof.player.scopes import family_of
from cardproof.solver.pairs.trial import has_long_endings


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
    worlds: int = 0
    """The orders of the unseen cards in which the solver checks a line."""
    effort: int = 1

    @property
    def capacity(self) -> int:
        limits = (self.positions, *(each.positions for each in self.rounds))
        return max(self.ending, PATIENCE * max(limits))


_NEARLY_WON: Final = 97 * WHOLE  # where more thought has little to gain
_SOLVER_STATES_PER_POSITION: Final = 5  # about the same time
TOLL: Final = 100
"""The 1,024ths of a win that the player would give to be spared a long ending."""
GLANCE: Final = Budget(100, (), 4000)
_value: Final = attrgetter("value")


def budget_for(rules: Rules, effort: int) -> Budget:
    return replace(_planning_budget(rules, effort), worlds=effort * _worlds(rules), effort=effort)


def toll_for(rules: Rules) -> int:
    """Only the networks of this family have learned to avoid long endings."""
    return TOLL if family_of(rules) == "draw3-redeals" and has_long_endings(rules) else 0


def _worlds(rules: Rules) -> int:
    """Trials are quick enough only in the pairs games."""
    if rules.passes is not None or games_for(rules) is not Games.PAIRS:
        return 0
    return 24 if has_long_endings(rules) else 40


def _planning_budget(rules: Rules, effort: int) -> Budget:
    if counts_passes(rules):
        return Budget(1000 * effort, (Round(3 + effort, 3 * WHOLE, 40 * effort),), 50_000 * effort)
    if rules.passes == 1 and rules.build == "any":  # far more lines lead to each reveal
        return Budget(300 * effort, (Round(2 + effort, WHOLE, 40 * effort),), 50_000 * effort)
    if rules.passes == 1:
        rounds = Round(4, WHOLE, 100 * effort), Round(1 + effort, WHOLE // 10, 50 * effort, 2)
        return Budget(300 * effort, rounds, 100_000 * effort)
    scale = 2 * effort if rules.autofill and rules.draw > 1 else effort  # its searches end sooner
    positions, width = (4000, 12) if has_long_endings(rules) else (2500, 8)
    first = Round(width + 2 * effort, (width + 2) * WHOLE, 50 * scale)
    return Budget(positions * scale, (first, Round(3, 4 * WHOLE, 250 * scale)), 100_000 * effort)


class Chooser:
    """Chooses among the lines of the planner's board. The same roots give the same line."""

    def __init__(self, planner: Planner, budget: Budget, referee: Referee) -> None:
        self.planner, self.budget, self.referee = planner, budget, referee
        self._looked_at: dict[tuple[Position, Round], int] = {}

    def best(self, roots: Sequence[Position], *, skips_shuffles: bool = False) -> Line:
        """The best line from any of the roots. It has no step if nothing can be gained."""
        board, positions, rounds = self.planner.board, self.budget.positions, self.budget.rounds
        board.set_position(roots[0])
        if board.needs_imagined_stock():
            positions, rounds = positions // IMAGINED_STOCKS, ()
        is_checked = self._asks_solver()
        lines = []
        if board.hidden:
            width = MOST_CANDIDATES if is_checked else rounds[0].width if rounds else 1
            found = self.planner.candidates(roots, positions, width, skips_shuffles)
            lines = [Line(*candidate) for candidate in found]
        if not lines:
            line = self._cash_in(roots, skips_shuffles)
            return self._checked(line, [], roots, skips_shuffles) if is_checked else line
        price = STEP_PRICE if is_checked else 0
        rivals = {line.end: line for line in lines}
        for each in rounds:
            close = [line for line in lines if line.value >= lines[0].value - each.margin]
            is_nearly_won = lines[0].value > _NEARLY_WON
            if each is not rounds[0] and (len(close) == 1 or is_nearly_won):
                break
            width = 2 if is_nearly_won else each.width
            lines = [self._revalued(line, each) for line in close[:width]]
            lines.sort(key=lambda line: price * len(line.steps) - line.value)
            rivals |= {line.end: line for line in lines}
        if not is_checked:
            return lines[0]
        by_value = sorted(rivals.values(), key=_value, reverse=True)
        return self._checked(lines[0], by_value, roots, skips_shuffles)

    def appraised(self, line: Line) -> Line:
        """With the value and the points that it would have as the best line."""
        self.planner.board.set_position(line.end)
        if self.planner.board.needs_imagined_stock():
            return line._replace(value=self.planner.value(0))
        is_checked, line = self._asks_solver(), self._revalued(line, self.budget.rounds[-1])
        if not is_checked:
            return line
        worlds = range(len(self.referee.worlds))
        return line._replace(points=share([self.referee.points(line.end, it) for it in worlds]))

    def _asks_solver(self) -> bool:
        """One that knows an unseen stock wins far too much to be a guide."""
        board = self.planner.board
        return bool(self.budget.worlds and board.hidden and not board.unseen & board.talon)

    def _checked(
        self, first: Line, rivals: list[Line], roots: Sequence[Position], skips_shuffles: bool
    ) -> Line:
        """Without rivals, the planner has found no way to another card, and `first` gives up."""

        def propose(world: int) -> Line | None:
            line = self.referee.proposal(first.root, world, roots)
            if line is None or (skips_shuffles and leading_shuffles(self.planner.board, line)):
                return None
            self.planner.board.set_position(line.end)
            return line._replace(value=self.planner.value(0))

        revalued = partial(self._revalued, terms=self.budget.rounds[-1])
        return Contest(self.referee, first, revalued, gives_up=not rivals).winner(rivals, propose)

    def _cash_in(self, roots: Sequence[Position], skips_shuffles: bool) -> Line:
        """The most that the known cards pay: by a short line, unless a long one pays more."""
        search, limit = self.planner.best_known_line, self.budget.ending
        states = _SOLVER_STATES_PER_POSITION * limit
        if not self.planner.board.hidden and (
            win := self.referee.win(roots, states, skips_shuffles)
        ):
            return win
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
