"""A position as it stands in a report or a file."""

from cardproof.canfield import State, View, dumps
from cardproof.canfield.formats.typed.pack import format_pack


def inset_board(board: State | View, *, indent: int) -> list[str]:
    return ["", *(" " * indent + line for line in str(board).splitlines()), ""]


def deal_file(name: str, state: State) -> list[str]:
    """A pack file, or in mid-game a position file, under a comment that shows the board."""
    picture = (f"# {line}".rstrip() for line in (f"Canfield, {name}", "", *str(state).splitlines()))
    return [*picture, "", *(format_pack(state) or dumps(state)).splitlines()]
