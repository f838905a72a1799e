"""The lines that surround the steps in a report: how each is written, and how it is told apart.

A saved report, or any part of one, is a move list and a board. So the display writes nothing around
the steps but through these functions. Reports saved by any release must still be read.
"""

import re
import textwrap
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Final

from cardproof.canfield.drawing import text as drawn
from cardproof.canfield.formats.spellings import FLAGS, SHORT_CARD
from cardproof.canfield.formats.typed.move_grammar import has_move, starts_with_move
from cardproof.canfield.formats.typed.text import Line, warn
from cardproof.canfield.formats.typed.vocabulary import PASSES, holds
from cardproof.errors import InvalidInputError

VERDICT: Final = "Verdict"
"""The label that marks a text as a report."""
REVIEW: Final = "Review"
"""The one paragraph that quotes moves."""
_LABELS_OF_ANY_TEXT: Final = ("Deal", "Search", "Proof", "Result")
"""These quote a file's name or a cause, which could look like anything."""

_PLAIN_LABELS: Final = ("Rules", "Chance", "Money", "Worth", "Then")
_OWN_LABELS: Final = (VERDICT, REVIEW, *_LABELS_OF_ANY_TEXT, *_PLAIN_LABELS)

WIDTH: Final = 79
_LABEL_END: Final = ": "
_LABEL_WIDTH: Final = len(VERDICT + _LABEL_END)
_HEADING_END: Final = "):"


def labelled_line(label: str, text: str) -> str:
    """The label is one capitalised word, or empty to go on under the line before."""
    return (label and label + _LABEL_END).ljust(_LABEL_WIDTH) + text


def paragraph(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text,
        WIDTH,
        initial_indent=labelled_line(label, ""),
        subsequent_indent=labelled_line("", ""),
        break_long_words=False,
        break_on_hyphens=False,
    )


def heading(title: str, legend: str) -> str:
    return f"{title} ({legend}{_HEADING_END}"


_LABELLED: Final = re.compile(r"\s*+ (?! moves? \b ) ([a-z]++) : (?: \s | $ )", FLAGS)
_HEADING: Final = re.compile(r"\s*+ [a-z ]++ \( [^()]*+ \) : [\s,;]*+ $", FLAGS)
_BOARD_ROW: Final = re.compile(
    rf"""
    [\s,;]*+ (?P<label> (?: {"|".join(drawn.LABELS)}) :? (?P<gap> [\s,;]++ ) )?
    (?: (?: {SHORT_CARD} | -- | \?\? | [1-9] [\s,;]++ of [\s,;]++ [1-9] ) (?: [\s,;]++ | $ ) )++
    (?P<end> \( (?: top | last | base \ rank: [^()]*+ ) \) )? [\s,;]*+ $
    """,
    FLAGS,
)


def opens_board(line: Line) -> bool:
    row = _BOARD_ROW.match(line.bare)
    return row is not None and (row["label"] or "").lower().startswith(drawn.FOUNDATIONS.lower())


def board_in(lines: Sequence[Line]) -> list[Line] | None:
    """The board that a report, or a part of one, is about. None if the lines are no such thing."""
    lines = [line for line in lines if line.text.strip()]
    starts = [
        n for n, line in enumerate(lines) if "rank" in line.text.lower() and opens_board(line)
    ]
    if not starts:
        return None
    first = starts[0]
    rest = lines[first + 1 : starts[1] if len(starts) > 1 else None]
    board = [lines[first], *takewhile(_is_in_board, rest)]
    piles = [line for line in board if not _is_pass_row(line)]
    if not piles[-1].bare.lower().rstrip(" \t,;").endswith(("(last)", "--")):
        return None
    after = lines[first + len(board) :]
    if any(_label(line) == VERDICT for line in after[:1]):
        return board
    if len(starts) > 1:
        places = f"lines {lines[first].number} and {lines[starts[1]].number}"
        raise InvalidInputError(f"boards start on {places}; keep only the one that you mean")
    if not any(_label(line) or starts_with_move(line.bare) for line in (*lines[:first], *after)):
        return None
    if step := next((line for line in after if starts_with_move(line.bare)), None):
        warn(f"the moves from line {step.number} on are not played; the board above them is read")
    return board


def without_surroundings(lines: Sequence[Line]) -> Iterator[Line]:
    """The lines that the functions above did not write, however they were cut or indented.

    A paragraph under some other label is given as a comment.
    """
    lines = [line for line in lines if line.text.strip()]
    is_report = any(_label(line) == VERDICT for line in lines)
    has_board = any(opens_board(line) for line in lines)
    opening: Line | None = None
    is_in_board = False
    for index in range(_cut_paragraph(lines), len(lines)):
        line, previous = lines[index], lines[index - 1]
        row = _BOARD_ROW.match(line.bare)
        if opening is not None and _runs_on(opening, previous, line):
            yield from _unless_printed(opening, line)
            continue
        opening = None
        is_in_board = row is not None and bool(
            (has_board or len(row["gap"]) > 1) if row["label"] else is_in_board or row["end"]
        )
        if is_in_board or (_HEADING.match(line.bare) and not starts_with_move(line.bare)):
            continue
        if _opens_paragraph(line):
            opening = line
            yield from _unless_printed(opening, line)
        elif is_report and _label(line) and not starts_with_move(line.bare):
            warn(f"line {line.number} is taken for a remark, so no move in it is played")
        else:
            yield line


def _unless_printed(opening: Line, line: Line) -> Iterator[Line]:
    if _label(opening) not in _OWN_LABELS and labelled_line("Note", "") not in opening.text:
        yield Line(line.number, "", line.text)


def _is_in_board(line: Line) -> bool:
    return bool(_BOARD_ROW.match(line.bare)) or _is_pass_row(line)


def _is_pass_row(line: Line) -> bool:
    return holds(line.bare, *PASSES) and not (has_move(line.bare) or _label(line) in _OWN_LABELS)


def _label(line: Line) -> str:
    match = _LABELLED.match(line.bare)
    return match[1].capitalize() if match else ""


def _indent(line: Line) -> int:
    return len(line.text) - len(line.text.lstrip())


def _opens_paragraph(line: Line) -> bool:
    if not (label := _label(line)):
        return False
    is_as_printed = line.text.lstrip().startswith(labelled_line(label, "").rstrip(" ") + "  ")
    if label in (REVIEW, "Rules") or (label in _LABELS_OF_ANY_TEXT and is_as_printed):
        return True
    text = line.bare.partition(":")[2]
    if label in ("Deal", "Redeal", "Draw"):
        return label == "Deal" and text.strip().lower().startswith(("seed", "pysol", "standard"))
    return not (
        has_move(text) or starts_with_move(text) or (label == "Stock" and holds(text, "other_move"))
    )


def _runs_on(opening: Line, previous: Line, line: Line) -> bool:
    """Whether the line is more of a paragraph. A move typed under a paragraph is not."""
    margin = _indent(opening)
    if _indent(line) == margin + _LABEL_WIDTH and line.number == previous.number + 1:
        above = f"{previous.text}#{previous.comment}" if previous.comment else previous.text
        first_word = f"{line.text}#{line.comment}".removesuffix("#").split()[0]
        if len(f"{above.rstrip()} {first_word}") - margin > WIDTH:
            return not (above.rstrip().endswith(".") and starts_with_move(line.bare))
    if _label(line) or _BOARD_ROW.match(line.bare) or _HEADING.match(line.bare):
        return _indent(line) >= margin + _LABEL_WIDTH and not opens_board(line)
    if _label(opening) == REVIEW:
        return not (previous.text.rstrip().endswith(".") and starts_with_move(line.bare))
    # A lone word under a short line was not wrapped there, and may be a mistyped move.
    is_lone = len(line.text.split()) == 1 and len(previous.text) < WIDTH // 2
    return not is_lone and not has_move(line.bare) and not starts_with_move(line.bare)


def _cut_paragraph(lines: Sequence[Line]) -> int:
    """How many lines at the top are the end of a paragraph whose label was left behind."""
    for count, line in enumerate(lines):
        if _label(line) in (REVIEW, "Money", "Search", "Proof"):
            margin = _indent(line) + _LABEL_WIDTH
            is_indented = all(_indent(above) == margin for above in lines[:count])
            ends_sentence = 0 < count <= 2 and lines[count - 1].text.rstrip().endswith(".")
            is_joined = lines[0].number + count == line.number
            return count if is_indented or (ends_sentence and is_joined) else 0
    return 0
