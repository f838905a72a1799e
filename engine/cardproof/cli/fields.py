"""The parts of a report for people: labelled paragraphs, the rules and the board."""

import textwrap
from typing import Final

from cardproof.canfield import Rules, State
from cardproof.cli.board import board_lines

_WIDTH: Final = 79
LABEL_WIDTH: Final = 9
_GROUPS: Final = {
    "any": "any run moves",
    "top-or-pile": "a top card or a whole pile moves",
    "pile": "only a whole pile moves",
}


def rules_in_words(rules: Rules) -> str:
    clauses = (
        f"deal {rules.draw}",
        "one pass" if rules.passes == 1 else "unlimited passes",
        _GROUPS[rules.groups],
        "the reserve fills spaces" if rules.autofill else "you fill spaces",
        f"tableau cards {'may' if rules.tableau_to_space else 'may not'} enter a space",
        f"base cards {'can' if rules.build_on_base else 'cannot'} be built on",
    )
    return f"{rules.name} ({'; '.join(clauses)})"


def board(state: State, *, indent: int) -> list[str]:
    return ["", *(" " * indent + line for line in board_lines(state)), ""]


def field(label: str, text: str) -> list[str]:
    return textwrap.wrap(
        text,
        _WIDTH,
        initial_indent=label.ljust(LABEL_WIDTH),
        subsequent_indent=" " * LABEL_WIDTH,
        break_long_words=False,
        break_on_hyphens=False,
    )


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
