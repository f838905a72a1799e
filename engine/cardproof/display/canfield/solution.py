"""What `solve` found, ready to be shown in any form."""

from dataclasses import dataclass

from cardproof.canfield import State
from cardproof.canfield.formats.typed.replay import ListedMove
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
class Origin:
    """Where the cards came from."""

    kind: str
    """`seed`, `pysol` or `file`."""
    value: int | str
    deals_by_itself: bool = False
    """The game is played in a program that does, so a count of deals would be of no use there."""


@dataclass(frozen=True, slots=True)
class Solution:
    state: State
    """The position that `result` is about: the deal, or where the user's moves end."""
    result: Result
    played: PlayedGame | None = None
    certificate: Certificate | None = None
    origin: Origin | None = None

    @property
    def deals_by_itself(self) -> bool:
        return self.origin is not None and self.origin.deals_by_itself
