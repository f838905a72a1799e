"""A position as text."""

import textwrap
from collections.abc import Iterable
from typing import Final

from cardproof.canfield import State, View, dumps
from cardproof.canfield.pack_format import format_pack
from cardproof.canfield.report_format import FOUNDATIONS, PASS, RESERVE, STOCK, WASTE, board_row
from cardproof.canfield.rules import counts_passes
from cardproof.canfield.view import UNSEEN
from cardproof.cards import Card
from cardproof.display.words import pass_in_words, pile_names

_CARDS_PER_ROW: Final = 18


def board_lines(state: State | View) -> list[str]:
    """A row for each pile, with its top card on the right; the stock reads as it is turned."""
    tops = " ".join(str(pile[-1]) if pile else "--" for pile in state.foundations)
    lines = [board_row(FOUNDATIONS, f"{tops}  (base rank: {state.base.name.lower()})")]
    for name, pile in zip(pile_names(state), state.tableau, strict=True):
        lines += _rows(name, pile)
    lines += _rows(RESERVE, state.reserve, "top")
    lines += _rows(WASTE, state.waste, "top")
    if counts_passes(state.rules):
        lines.append(board_row(PASS, pass_in_words(state)))
    lines += _rows(STOCK, reversed(state.stock), "last")
    return lines


def inset_board(state: State | View, *, indent: int) -> list[str]:
    """The board as it stands in a report."""
    return ["", *(" " * indent + line for line in board_lines(state)), ""]


def deal_file(name: str, state: State) -> list[str]:
    """A pack file, or in mid-game a position file, under a comment that shows the board."""
    picture = (f"# {line}".rstrip() for line in (f"Canfield, {name}", "", *board_lines(state)))
    return [*picture, "", *(format_pack(state) or dumps(state)).splitlines()]


def _rows(label: str, cards: Iterable[Card | None], end: str = "") -> list[str]:
    rows = textwrap.wrap(" ".join(str(card or UNSEEN) for card in cards), 3 * _CARDS_PER_ROW)
    if rows and end:
        rows[-1] += f" ({end})"
    first, *rest = rows or ["--"]
    return [board_row(label, first), *(board_row("", row) for row in rest)]
