"""The fair review of a game that has just been played. It is slow: run it in a thread."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Final

from cardproof.canfield import Move, State, View
from cardproof.canfield.formats.typed.replay import ListedMove
from cardproof.display.canfield.solution import PlayedGame
from cardproof.reviewing.api import judged
from cardproof.solver.limits import Progress
from cardproof.solver.review import review_positions

_SECONDS: Final = 10.0
_MEGABYTES: Final = 512
_NO_LINE: Final = 0  # the moves come from no file


def reviewed(
    start: State, moves: Sequence[Move], first_view: View, progress: Progress | None
) -> PlayedGame:
    positions = list(accumulate(moves, State.apply, initial=start))
    found = review_positions(
        positions,
        moves,
        time_limit=_SECONDS,
        memory_limit=_MEGABYTES,
        short=True,
        progress=progress,
    ).review
    found = judged(found, positions, moves, first_view, progress)
    return PlayedGame([ListedMove(move, _NO_LINE) for move in moves], positions, found)
