"""A position as it stands in a report or a file."""

from cardproof.canfield import State, View, dumps
from cardproof.canfield.formats.typed.pack import format_pack
from cardproof.display.canfield.words import short_name


def inset_board(board: State | View, *, indent: int) -> list[str]:
    return ["", *(" " * indent + line for line in str(board).splitlines()), ""]


def deal_file(name: str, state: State) -> list[str]:
    """A pack file, or in mid-game a position file, under a comment with the rules and the board."""
    heading = f"Canfield, {name}", f"Rules: {short_name(state.rules)}", ""
    picture = (f"# {line}".rstrip() for line in (*heading, *str(state).splitlines()))
    return [*picture, "", *(format_pack(state) or dumps(state)).splitlines()]
