"""`replays`: whether proved code accepts a line."""

from collections.abc import Sequence

from cardproof.canfield.moves import Move
from cardproof.canfield.state import State
from cardproof.checker.line.inputs import Line
from cardproof.checker.line.notes import write_notes
from cardproof.checker.line.proved.replay import accepts
from cardproof.checker.tabling import table_of


def replays(state: State, moves: Sequence[Move], cards_up: int) -> bool:
    """Whether the moves are legal in turn, and leave just so many cards on the foundations."""
    table, line = table_of(state, cards_up), Line(moves, cards_up)
    write_notes(table, line)
    return accepts(table, line) is True
