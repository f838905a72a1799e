"""Lines of known cards, in the kernel's terms."""

from collections.abc import Iterator
from typing import NamedTuple

from cardproof.player.kernel.board import DEAL, UP, Board, Position, Step, source_in, target_in
from cardproof.solver.pairs.packing import PILES


class Line(NamedTuple):
    value: int
    root: Position
    steps: list[Step]
    end: Position
    points: int | None = None
    """The share of sampled orders that the solver wins from the end, if it was asked."""


class Successor(NamedTuple):
    step: Step
    after: Position
    is_shuffle: bool


def plays_shuffle(board: Board, move: int) -> bool:
    """Play a move. A *shuffle* is one between piles that makes no card go up or come in."""
    reserve = board.reserve
    board.play(move)
    is_between_piles = source_in(move) < PILES and target_in(move) != UP
    return is_between_piles and board.reserve == reserve and not board.safe_move()


def successors(board: Board, position: Position) -> Iterator[Successor]:
    board.set_position(position)
    for move in board.list_moves():
        board.set_position(position)
        step = board.step_of(move)
        is_shuffle = plays_shuffle(board, move)
        yield Successor(step, board.position(), is_shuffle)


def leading_shuffles(board: Board, line: Line) -> int:
    board.set_position(line.root)
    for index, step in enumerate(line.steps):
        if step[0] == DEAL or not plays_shuffle(board, board.move_for(step)):
            return index
    return len(line.steps)


def legal_part(board: Board, root: Position, steps: list[Step]) -> Line | None:
    """The steps that are legal in their turn, if they come to a reveal."""
    played = []
    board.set_position(root)
    for step in steps:
        move = next((it for it in board.list_moves() if board.step_of(it) == step), None)
        if move is not None:
            board.play(move)
            played.append(step)
            if board.blanks():
                return Line(0, root, played, board.position())
    return None
