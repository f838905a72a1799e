"""What the solver says of the planner's positions. It is shown no card that the view lacks."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Final

from cardproof.canfield.moves import Move
from cardproof.canfield.rules import Rules
from cardproof.canfield.state import State, trusted_state
from cardproof.canfield.transition import Layout
from cardproof.canfield.view import View
from cardproof.player.encoding import engine_moves, kernel_steps, layout_at
from cardproof.player.kernel.board import Board, Position, Step
from cardproof.player.kernel.network import WIN
from cardproof.player.lines import Line, legal_part, successors
from cardproof.player.worlds import Worlds
from cardproof.solver.api import first_win, shortened
from cardproof.solver.limits import Allowance
from cardproof.solver.pairs.packing import FOUNDATION
from cardproof.solver.pairs.trial import Trial, has_long_endings, trial

LOST, UNDECIDED, WON_SLOWLY, WON = 0, 66, 87, 100
"""A position's points in one world. The player wins three undecided ones for four slow ones."""

_MOST_STEPS_TO_TRIM: Final = 20
_TRIAL_STATES: Final = 4500
_QUICK_TRIAL_STATES: Final = 1000
_MEGABYTES: Final = 256
_STATES_TO_SHORTEN: Final = 15_000
_STATES_TO_SHORTEN_A_LONG_WIN: Final = 360_000
_STATES_TO_SHORTEN_ROUGHLY: Final = 35_000
_LONG_WIN: Final = 50  # moves to the tableau


class Referee:
    """Each answer depends on its arguments and the unseen cards alone, not on earlier ones."""

    def __init__(self, view: View, board: Board, worlds: int, effort: int) -> None:
        self._view, self._board, self._worlds_wanted, self._effort = view, board, worlds, effort
        self._layouts: dict[Position, Layout] = {}
        self._successes: dict[tuple[Position, int, bool], bool | None] = {}
        self._wins: dict[tuple[Position, int], tuple[Move, ...] | None] = {}
        self._is_start_lost = False
        self._won = WON_SLOWLY if has_long_endings(view.rules) else WON

    @cached_property
    def worlds(self) -> Worlds:
        return Worlds(self._view, self._worlds_wanted)

    def points(self, position: Position, world: int, *, most: int = WON) -> int:
        """A bound that is known already may spare a trial."""
        if most == LOST or (most == WON and self._wins_quickly(position, world)):
            return most
        points = {False: LOST, None: UNDECIDED, True: self._won}[self._succeeds(position, world)]
        return min(points, most)

    def most_points(self, root: Position, world: int, of_a_line: int) -> int:
        """What the best line from the root may have, given the points of one.

        Where that one is undecided, so nearly always is the root.
        """
        if of_a_line == LOST:
            return self.points(root, world)
        return WON if of_a_line == WON or self._wins_quickly(root, world) else of_a_line

    def proposal(self, root: Position, world: int, roots: Collection[Position]) -> Line | None:
        """The solver's line in one world, as far as its first reveal. It has no value yet."""
        quickly = self._wins_quickly(root, world)
        state = trusted_state(self._view.rules, self.worlds.filled(world, self._layout(root)))
        steps = kernel_steps(state, self._trial(root, world, quickly).moves())
        line = self._line(root, steps, roots)
        return self._trimmed(line, world, quickly) if self._board.blanks() else None

    def _trimmed(self, line: Line, world: int, quickly: bool) -> Line:
        """Without the steps that can wait until the card has shown, to commit to less."""
        for index in reversed(range(len(line.steps) - 1)[-_MOST_STEPS_TO_TRIM:]):
            steps = line.steps[:index] + line.steps[index + 1 :]
            shorter = legal_part(self._board, line.root, steps)
            if shorter and self._succeeds(shorter.end, world, quickly):
                line = shorter
        return line

    def win(self, roots: Sequence[Position], limit: int, skips_shuffles: bool) -> Line | None:
        """With nothing unseen. Shuffles lead from each root to the others, so one will do."""
        starts: list[tuple[list[Step], Position]] = [([], roots[0])]
        if skips_shuffles:
            onward = successors(self._board, roots[0])
            starts = [([step], after) for step, after, is_shuffle in onward if not is_shuffle]
        for first, start in starts:
            if (moves := self._win(start, limit)) is not None:
                return self._line(roots[0], first + kernel_steps(self._state(start), moves), roots)
        return None

    def shortened(self, win: Line, kept: int, *, roughly: bool = False) -> Line:
        """A short win that starts with the same `kept` steps."""
        state, rest = self._state(self._line(win.root, win.steps[:kept], ()).end), win.steps[kept:]
        if not (spare_moves := sum(target != FOUNDATION for _, target in rest)):
            return win
        limit = _STATES_TO_SHORTEN if spare_moves < _LONG_WIN else _STATES_TO_SHORTEN_A_LONG_WIN
        limit = min(limit, _STATES_TO_SHORTEN_ROUGHLY) if roughly else limit
        moves = shortened(state, engine_moves(state, rest), _allowance(self._effort * limit))
        return win._replace(steps=win.steps[:kept] + kernel_steps(state, moves))

    def _win(self, position: Position, limit: int) -> tuple[Move, ...] | None:
        """The first position asked about leads to all the others, so its loss is theirs."""
        if (position, limit) not in self._wins and not self._is_start_lost:
            is_lost, moves = first_win(self._state(position), _allowance(limit))
            self._is_start_lost = is_lost and not self._wins
            self._wins[position, limit] = moves
        return self._wins.get((position, limit))

    def _wins_quickly(self, position: Position, world: int) -> bool:
        """Where endings are long: by moving whole piles alone, which leaves nothing to dig."""
        return self._won != WON and bool(self._succeeds(position, world, quickly=True))

    def _succeeds(self, position: Position, world: int, quickly: bool = False) -> bool | None:
        if (key := (position, world, quickly)) not in self._successes:
            self._successes[key] = self._trial(*key).succeeds
        return self._successes[key]

    def _trial(self, position: Position, world: int, quickly: bool) -> Trial:
        layout = self.worlds.filled(world, self._layout(position))
        if quickly:
            return trial(trusted_state(self._whole_piles, layout), _QUICK_TRIAL_STATES)
        return trial(trusted_state(self._view.rules, layout), _TRIAL_STATES)

    @cached_property
    def _whole_piles(self) -> Rules:
        return replace(self._view.rules, groups="pile")

    def _line(self, root: Position, steps: Sequence[Step], roots: Collection[Position]) -> Line:
        """Play the steps up to a reveal. The line starts where they leave the roots for good."""
        board, played = self._board, list[Step]()
        board.set_position(root)
        for step in steps:
            if board.blanks():
                break
            board.play(board.move_for(step))
            played.append(step)
            if len(roots) > 1 and board.position() in roots:
                root, played = board.position(), []
        return Line(WIN, root, played, board.position())

    def _state(self, position: Position) -> State:
        return trusted_state(self._view.rules, self._layout(position))

    def _layout(self, position: Position) -> Layout:
        if position not in self._layouts:
            self._board.set_position(position)
            self._layouts[position] = layout_at(self._view, self._board)
        return self._layouts[position]


def _allowance(states: int) -> Allowance:
    return Allowance(math.inf, _MEGABYTES, None, states)
