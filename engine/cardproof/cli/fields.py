"""The parts of a report for people: labelled paragraphs, the rules and the board."""

import textwrap
from typing import Final

from cardproof.canfield import Rules, State
from cardproof.canfield.rules import FIELDS, rule_fields
from cardproof.cli.board import board_lines

_WIDTH: Final = 79
LABEL_WIDTH: Final = 9


def rules_in_words(rules: Rules) -> str:
    clauses = (FIELDS[name].words[value] for name, value in rule_fields(rules).items())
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
