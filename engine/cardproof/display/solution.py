"""What `solve` found, ready to be shown in any form."""

from dataclasses import dataclass

from cardproof.canfield import State
from cardproof.canfield.move_list import ListedMove
from cardproof.solver.result import Result
from cardproof.solver.review import Review


@dataclass(frozen=True, slots=True)
class PlayedGame:
    moves: list[ListedMove]
    positions: list[State]
    review: Review


@dataclass(frozen=True, slots=True)
class Certificate:
    path: str
    moves_played: int | None
    """The user's moves that lead to the position it is about; None if it was not written."""


@dataclass(frozen=True, slots=True)
class Solution:
    state: State
    """The position that `result` is about: the deal, or where the user's moves end."""
    result: Result
    played: PlayedGame | None = None
    certificate: Certificate | None = None
