"""Advice that cannot go round in circles, even if it is asked for again after every move.

Only two kinds of move can be undone. Dealing is one, and a plan does not depend on dealing that can
be undone. The other is a *shuffle*: a move between piles that makes no card go up or come in. A
plan made after a shuffle might shuffle back, so a line that starts with one is chosen again, by a
rule that gives every position on the way the same goal or a better one.
"""

from typing import Final

from cardproof.player.choosing import GLANCE, Chooser
from cardproof.player.kernel.board import Board, Position, Step
from cardproof.player.kernel.network import WIN
from cardproof.player.lines import Line, leading_shuffles, successors

_FEW_LAYOUTS: Final = 128
_ENOUGH_EXITS: Final = 48
_MOST_LAYOUTS: Final = 5000
_LAYOUTS_TO_DIG_IN: Final = 200


class _Shuffles:
    """The layouts that shuffles lead to, each with a shortest path, as far as they are explored."""

    def __init__(self, board: Board, start: Position) -> None:
        self.board, self.start = board, start
        self.paths: dict[Position, list[Step]] = {start: []}
        self.onward: dict[Position, dict[Step, Position]] = {}
        self.exits: list[Position] = []
        """The explored layouts that have a move of another kind, nearest first."""

    def explore_a_step_further(self) -> bool:
        """Returns whether any layout was left to explore."""
        layer = list(self.paths)[len(self.onward) :]
        for layout in layer:
            self.onward[layout] = {}
            moves = list(successors(self.board, layout))
            if not all(move.is_shuffle for move in moves):
                self.exits.append(layout)
            for step, after, is_shuffle in moves:
                if is_shuffle:
                    self.onward[layout][step] = after
                    self.paths.setdefault(after, [*self.paths[layout], step])
        return bool(layer)

    def returning(self) -> set[Position]:
        """The layouts from which shuffles lead back to the start."""
        found, size = {self.start}, 0
        while size < len(found):
            size = len(found)
            found.update([each for each, to in self.onward.items() if found & {*to.values()}])
        return found


def steady_line(chooser: Chooser, start: Position) -> Line:
    """A line is free to go its own way after its first move that is no shuffle."""
    board, referee = chooser.planner.board, chooser.referee
    line = chooser.best([start])
    if line.value < WIN or board.hidden:
        return _steadied(chooser, line)
    line = _steadied(chooser, referee.shortened(line, kept=0, roughly=True))
    if line.value < WIN:
        return line
    return referee.shortened(line, kept=leading_shuffles(board, line) + 1)


def _steadied(chooser: Chooser, line: Line) -> Line:
    start = line.root
    if not leading_shuffles(chooser.planner.board, line):
        return line
    shuffles = _Shuffles(chooser.planner.board, start)
    while len(shuffles.paths) <= _FEW_LAYOUTS:
        if not shuffles.explore_a_step_further():
            return _among_few(chooser, shuffles, line)
    return _among_many(chooser, _Shuffles(chooser.planner.board, start))


def _among_few(chooser: Chooser, shuffles: _Shuffles, line: Line) -> Line:
    """Plan from all the layouts that lead to each other, so that each gets the same plan."""
    roots = shuffles.returning()
    board = shuffles.board
    board.set_position(line.root)
    board.play(board.move_for(line.steps[0]))
    if board.position() not in roots:
        return line
    return _from_start(shuffles, chooser.best(sorted(roots)))


def _among_many(chooser: Chooser, shuffles: _Shuffles) -> Line:
    """Make for the best of the nearest exits. From one step closer it is still among them."""
    while len(shuffles.exits) < _ENOUGH_EXITS and len(shuffles.onward) < _MOST_LAYOUTS:
        if not shuffles.explore_a_step_further():
            break
    glance = Chooser(chooser.planner, GLANCE, chooser.referee)
    best = glance.best([shuffles.start], skips_shuffles=True)
    for layout in shuffles.exits:
        if best.value == WIN:
            break
        line = glance.best([layout], skips_shuffles=True)
        if line.steps and (line.value > best.value or not best.steps):
            best = line
    if best.value == WIN:
        return _from_start(shuffles, best)
    if not shuffles.board.hidden and (win := _dig(glance, shuffles.start)):
        # If no nearby layout is better, a shuffle could only lead back here.
        return win if win.steps else chooser.best([shuffles.start], skips_shuffles=True)
    closer_look = chooser.best([best.root], skips_shuffles=True)
    return _from_start(shuffles, closer_look if closer_look.steps else best)


def _dig(glance: Chooser, start: Position) -> Line | None:
    """A win that needs many shuffles first goes by the nearby won layout that buries least."""
    board = glance.planner.board
    shuffles = _Shuffles(board, start)
    while len(shuffles.paths) < _LAYOUTS_TO_DIG_IN and shuffles.explore_a_step_further():
        pass

    def burial(layout: Position) -> tuple[int, int, Position]:
        board.set_position(layout)
        return board.cards_over_next(), board.cards_on_base_cards(), layout

    for layout in sorted(shuffles.paths, key=burial):
        if (line := glance.best([layout])).value == WIN:
            return (
                line._replace(root=start, steps=shuffles.paths[layout] + line.steps)
                if layout != start
                else line._replace(steps=[])
            )
    return None


def _from_start(shuffles: _Shuffles, line: Line) -> Line:
    if not line.steps:
        return line
    return line._replace(root=shuffles.start, steps=shuffles.paths[line.root] + line.steps)
