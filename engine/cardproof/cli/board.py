"""A position as text."""

import textwrap
from collections.abc import Iterable
from typing import Final

from cardproof.canfield import State
from cardproof.cards import Card

_LABEL_WIDTH: Final = 13
_CARDS_PER_ROW: Final = 18


def board_lines(state: State) -> list[str]:
    """A row for each pile, with its top card on the right; the stock reads as it is turned."""
    tops = " ".join(str(pile[-1]) if pile else "--" for pile in state.foundations)
    lines = [f"{'Foundations':{_LABEL_WIDTH}}{tops}  (base rank: {state.base.name.lower()})"]
    for number, pile in enumerate(state.tableau, start=1):
        lines += _row(f"T{number}", pile)
    lines += _row("Reserve", state.reserve, "top")
    lines += _row("Waste", state.waste, "top")
    lines += _row("Stock", reversed(state.stock), "last")
    return lines


def _row(label: str, cards: Iterable[Card], end: str = "") -> list[str]:
    rows = textwrap.wrap(" ".join(map(str, cards)), 3 * _CARDS_PER_ROW)
    if rows and end:
        rows[-1] += f" ({end})"
    first, *rest = rows or ["--"]
    return [f"{label:{_LABEL_WIDTH}}{first}", *(" " * _LABEL_WIDTH + row for row in rest)]
