"""The move list: moves as people type them, or as `canfield-solve` prints them."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Final, NamedTuple

from cardproof.canfield.moves import Move
from cardproof.canfield.report_format import is_report, surrounds_steps
from cardproof.canfield.state import State
from cardproof.canfield.typed_text import bare_lines, decode, json_object
from cardproof.errors import IllegalMoveError, InvalidInputError, quoted

MOST_MOVES: Final = 100_000

_STEP_WIDTH: Final = 34
_ITEM: Final = re.compile(
    r"""
    [ ,;.]+ | \([^()]*\) | [0-9]{1,6}[.):]
    | (?:
        (?P<redeal> re-?deal )
        | (?P<deal> deal | draw ) (?: \ *[x*\u00d7]\ * (?P<times>[1-9][0-9]?) )?
        | (?P<card> (?:10|[2-9ATJQK]) [CHSD♣♥♠♦♧♡♤♢] )
          \ *+ (?: -{0,2}> | => | → | - | to\b )? \ *+
          (?: F(?:oundations?)? | (?:T|pile|tableau)\ *(?P<pile>[1-4]) )
    ) (?= [ ,;.(] | $ )
    """,
    re.IGNORECASE | re.VERBOSE | re.ASCII,
)


class ListedMove(NamedTuple):
    move: Move
    line: int


def parse_moves(content: bytes | str) -> list[ListedMove]:
    text = decode(content)
    if (report := json_object(text)) is not None:
        return _moves_of_json_report(report, text)
    listed: list[ListedMove] = []
    for number, line in _lines_with_moves(text):
        for move in _moves_in(line, number):
            listed.append(ListedMove(move, number))
            if len(listed) > MOST_MOVES:
                raise InvalidInputError(f"the list has more than {MOST_MOVES:,} moves")
    return listed


def format_moves(moves: Iterable[Move], *, comment: str = "") -> str:
    """The text of a move list, a move to a line, under a comment of any number of lines."""
    lines = [*(f"# {line}".rstrip() for line in comment.splitlines()), *map(str, moves)]
    return "".join(f"{line}\n" for line in lines)


def format_inline(moves: Iterable[Move]) -> str:
    """Legal moves on one line. Only a deal can be repeated, and a run of them is counted."""
    runs = ((move, len(list(run))) for move, run in groupby(moves))
    return ", ".join(f"{move} x{count}" if count > 1 else str(move) for move, count in runs)


def format_step(number: int, moves: Iterable[Move], note: str) -> str:
    """A numbered line of a move list. The note holds no parentheses."""
    return f"{number:3}. {format_inline(moves):{_STEP_WIDTH}} {note and f'({note})'}".rstrip()


def positions_along(start: State, listed: Iterable[ListedMove]) -> list[State]:
    """The start, and the position after each move. An illegal move is refused by its place."""
    positions = [start]
    for count, (move, line) in enumerate(listed, start=1):
        try:
            positions.append(positions[-1].apply(move))
        except IllegalMoveError as error:
            raise InvalidInputError(f"line {line}, move {count}: {error}") from None
    return positions


def _moves_in(line: str, number: int) -> Iterator[Move]:
    at = 0
    while at < len(line):
        if (item := _ITEM.match(line, at)) is None:
            found = quoted(re.split("[,;]", line[at:])[0].strip())
            raise InvalidInputError(
                f"line {number}: {found} is not a move; write deal, redeal, 7H>F, or 7H>T1 to 7H>T4"
            )
        at = item.end()
        if item["card"]:
            yield Move.parse(f"{item['card']}>{'T' + item['pile'] if item['pile'] else 'F'}")
        elif item["deal"] or item["redeal"]:
            yield from [Move("deal" if item["deal"] else "redeal")] * int(item["times"] or 1)


def _lines_with_moves(text: str) -> list[tuple[int, str]]:
    lines = list(bare_lines(text))
    if is_report(line for _, line in lines):
        return [(number, line) for number, line in lines if not surrounds_steps(line)]
    return lines


def _moves_of_json_report(report: dict[str, object], text: str) -> list[ListedMove]:
    moves = report.get("moves")
    if not isinstance(moves, list) or not all(isinstance(move, str) for move in moves):
        raise InvalidInputError('the JSON has no list of "moves"')
    line = text.lower().partition('"moves"')[0].count("\n") + 1
    return [ListedMove(Move.parse(move), line) for move in moves]
