"""What the solver returns."""

from dataclasses import dataclass
from enum import StrEnum
from html import escape

from cardproof._pickles import reads_older_pickles
from cardproof.canfield import transition
from cardproof.canfield.moves import Move
from cardproof.words import counted, gain


class Verdict(StrEnum):
    WINNABLE = "winnable"
    UNWINNABLE = "unwinnable"
    UNKNOWN = "unknown"


@reads_older_pickles
@dataclass(frozen=True, slots=True, kw_only=True, repr=False)
class Result:
    """A verdict on one position, for a player who sees every card."""

    verdict: Verdict
    moves: tuple[Move, ...]
    """The win, or else the best line found. It has been replayed by proved code."""
    foundation_cards: int
    """The cards on the foundations after `moves`."""
    best_proved: bool
    """No line puts more cards on the foundations."""
    states: int
    seconds: float
    backend: str
    """`compiled` or `python`."""
    method: str
    """For people: the search that decided the position, or the limit that ended the attempt."""
    shortest_proved: bool = False
    """No line that puts as many cards up has fewer card moves, or as many and fewer deals."""

    @property
    def net(self) -> int:
        """The dollars won by `moves`, less the price of the pack."""
        return transition.net(self.foundation_cards)

    def __str__(self) -> str:
        card_moves = sum(move.card is not None for move in self.moves)
        deals, up = len(self.moves) - card_moves, counted(self.foundation_cards, "card")
        line = f"{counted(card_moves, 'card move')} and {counted(deals, 'deal')}"
        return f"{self.verdict} ({self.method}): {up} up, net {gain(self.net)}, in {line}"

    def __repr__(self) -> str:
        return f"<Result: {self}>"

    def _repr_html_(self) -> str:
        from cardproof.canfield.formats.typed.move_list import format_inline

        line = escape(format_inline(self.moves))
        moves = f"<details><summary>The moves</summary><code>{line}</code></details>" * bool(line)
        return f"<div><p>{escape(str(self))}</p>{moves}</div>"
