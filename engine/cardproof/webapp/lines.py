"""A line of play as frames to step through. Each shows a move that is about to be made."""

from collections.abc import Container, Sequence
from typing import TypedDict

from cardproof.canfield import Move
from cardproof.canfield.formats.typed.move_grammar import DealUntil
from cardproof.display.canfield.plain_moves import moves_in_words
from cardproof.webapp.boards import Arrow, Board, Position, arrow_of, board_of


class Frame(TypedDict):
    board: Board
    moves_played: int
    words: str
    arrow: Arrow | None


def positions_along(start: Position, moves: Sequence[Move]) -> list[Position]:
    """The one before each move. So the last move may turn up a card that a view has not seen."""
    positions = [start]
    for move in moves[:-1]:
        positions.append(positions[-1].apply(move))
    return positions


def frames_of(
    positions: Sequence[Position],
    moves: Sequence[Move],
    *,
    singled_out: Container[int] = (),
    until: bool = False,
    shows_reserve: bool = False,
) -> list[Frame]:
    """Deals share the frame of the move that they lead to, unless their number is singled out."""
    frames, first = [], 0
    for index, move in enumerate(moves):
        if move.card is None and index + 1 not in singled_out and index + 1 < len(moves):
            continue
        step: Sequence[object] = moves[first : index + 1]
        if until and move.card and first < index:
            step = DealUntil(move.card), move
        before, first = positions[index], index + 1
        frames.append(
            Frame(
                board=board_of(before, shows_reserve=shows_reserve),
                moves_played=index,
                words=moves_in_words(before, step),
                arrow=arrow_of(before, move),
            )
        )
    return frames


def still(position: Position, moves_played: int, words: str, shows_reserve: bool = False) -> Frame:
    board = board_of(position, shows_reserve=shows_reserve)
    return Frame(board=board, moves_played=moves_played, words=words, arrow=None)
