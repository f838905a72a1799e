"""The lines that surround the steps in a report: how each is written, and how it is told apart.

A saved report is a move list. So the display writes nothing around the steps but through these
functions, and `move_list` skips what they write. Reports saved by any release must still be read.
"""

import re
import textwrap
from collections.abc import Iterable
from typing import Final

from cardproof.canfield.moves import PILE_NAMES

VERDICT: Final = "Verdict"
"""The label that marks a text as a report."""

FOUNDATIONS: Final = "Foundations"
RESERVE: Final = "Reserve"
WASTE: Final = "Waste"
STOCK: Final = "Stock"
_BOARD_LABELS: Final = (FOUNDATIONS, *PILE_NAMES, RESERVE, WASTE, STOCK)

_WIDTH: Final = 79
_LABEL_END: Final = ": "
_LABEL_WIDTH: Final = len(VERDICT + _LABEL_END)
_BOARD_LABEL_END: Final = "  "
_BOARD_LABEL_WIDTH: Final = max(map(len, _BOARD_LABELS)) + len(_BOARD_LABEL_END)
_HEADING_END: Final = "):"


def labelled_line(label: str, text: str) -> str:
    """The label is one capitalised word, or empty to go on under the line before."""
    return (label and label + _LABEL_END).ljust(_LABEL_WIDTH) + text


def paragraph(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=labelled_line(label, ""),
        subsequent_indent=labelled_line("", ""),
        break_long_words=False,
        break_on_hyphens=False,
    )


def board_row(label: str, cards: str) -> str:
    """The label names a pile, or is empty where a pile runs on. A report indents these rows."""
    return label.ljust(_BOARD_LABEL_WIDTH) + cards


def heading(title: str, legend: str) -> str:
    return f"{title} ({legend}{_HEADING_END}"


_AROUND_STEPS: Final = re.compile(
    "|".join(
        (
            f"[A-Z][a-z]+{re.escape(_LABEL_END)}",
            re.escape(labelled_line("", "")),
            f" +({'|'.join(_BOARD_LABELS)}){_BOARD_LABEL_END}",
            f".*{re.escape(_HEADING_END)} *$",
        )
    )
)


def is_report(lines: Iterable[str]) -> bool:
    mark = labelled_line(VERDICT, "").rstrip()
    return any(line.startswith(mark) for line in lines)


def surrounds_steps(line: str) -> bool:
    """One of the functions above could have written this line of a report."""
    return _AROUND_STEPS.match(line) is not None
