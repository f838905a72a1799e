"""The move list given to `--after`."""

from typing import Final

from cardproof.canfield import State
from cardproof.canfield.formats import parse_file
from cardproof.canfield.formats.typed.move_list import Listed, parse_moves
from cardproof.canfield.formats.typed.replay import OutOfStepError, Replay, replay
from cardproof.canfield.formats.typed.text import warn
from cardproof.canfield.moves import DEAL
from cardproof.cli.options.deal_source import DealSource
from cardproof.cli.terminal import plain_warnings
from cardproof.errors import InvalidInputError

_ADVICE: Final = (
    "PySolFC deals by itself whenever the waste is empty; "
    "if the list is of your clicks there, add --auto-deal"
)


def play_file(path: str, source: DealSource, start: State, auto_deal: bool | None) -> Replay:
    """If the user has not said how a PySolFC game's deals are counted, any doubt is pointed out."""
    is_open = auto_deal is None and (source.pysol is not None or start.rules.name == "pysol")

    def play(content: bytes) -> Replay:
        listed = parse_moves(content, start.rules)
        try:
            played = replay(start, listed, auto_deal=bool(auto_deal))
        except OutOfStepError as error:
            raise InvalidInputError(f"{error}. {_ADVICE}" if is_open else str(error)) from None
        if is_open and source.pysol is not None and _may_be_clicks(start, listed):
            warn(f"the list is read as naming every deal. {_ADVICE}")
        return played

    with plain_warnings():
        return parse_file(path, play)


def _may_be_clicks(start: State, listed: list[Listed]) -> bool:
    if all(instruction != DEAL for instruction, *_ in listed):
        return False
    try:
        replay(start, listed, auto_deal=True)
    except InvalidInputError:
        return False
    return True
