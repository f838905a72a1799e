"""The player who takes the first good move, for comparison with the fair one.

It sends up whatever it can, then plays the reserve, then joins piles, then moves a run off a card
that can go up, and then plays the first waste card that fits.
"""

from collections.abc import Callable

from cardproof.canfield.moves import Move
from cardproof.canfield.view import View
from cardproof.player.encoding import engine_moves, lay_out, require_supported
from cardproof.player.kernel.board import (
    DEAL,
    FIRST_RESERVE_SLOT,
    FROM_SLOT,
    UP,
    Board,
    Step,
    card_in,
    source_in,
    target_in,
)

Merit = Callable[[Board, int], float]
"""Ranks a move of the board. One of no merit is never played."""


def greedy_moves(view: View) -> tuple[Move, ...]:
    """Its moves up to the next unseen card, or none if it has finished."""
    require_supported(view)
    board = Board()
    lay_out(view, board)
    return engine_moves(view, play_by_merit(board, greedy_merit))


def play_by_merit(board: Board, merit: Merit) -> list[Step]:
    """Play the first move of most merit, until there is none or an unseen card shows."""
    steps = []
    while not board.blanks():
        move = max(board.list_moves(), key=lambda move: merit(board, move), default=None)
        if move is None or merit(board, move) <= 0:
            break
        steps.append(board.step_of(move))
        board.play(move)
    return steps


def greedy_merit(board: Board, move: int) -> float:
    card, source, target = card_in(move), source_in(move), target_in(move)
    if source == DEAL:
        return 1
    if FROM_SLOT <= source < FROM_SLOT + FIRST_RESERVE_SLOT:
        return 2
    if target == UP:
        return 7
    if source >= FROM_SLOT:
        return 6 if board.piles[target] else 4
    if card == board.bottoms[source]:
        return 5
    return 3 if board.rising >> board.under(card) & 1 else 0
