"""A position as text. `formats` reads these rows back, as any release has written them."""

import textwrap
from collections.abc import Iterable
from typing import Final

from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.rules import Rules, counts_passes
from cardproof.canfield.transition import Layout
from cardproof.cards import UNSEEN, Card, Rank

FOUNDATIONS: Final = "Foundations"
PASS: Final = "Pass"
LABELS: Final = (FOUNDATIONS, *PILE_NAMES, "Reserve", "Waste", PASS, "Stock")
LABEL_END: Final = "  "
LABEL_WIDTH: Final = max(map(len, LABELS)) + len(LABEL_END)

_CARDS_PER_ROW: Final = 18


def board_lines(rules: Rules, layout: Layout) -> list[str]:
    """A row for each pile, with its top card on the right; the stock reads as it is turned."""
    tops = " ".join(str(pile[-1]) if pile else "--" for pile in layout.foundations)
    lines = [_row(FOUNDATIONS, f"{tops}  (base rank: {Rank(layout.base).name.lower()})")]
    for name, pile in zip(PILE_NAMES, layout.tableau, strict=False):
        lines += _rows(name, pile)
    lines += _rows("Reserve", layout.reserve, "top")
    lines += _rows("Waste", layout.waste, "top")
    if counts_passes(rules):
        lines.append(_row(PASS, pass_in_words(rules, layout.redeals)))
    return lines + _rows("Stock", reversed(layout.stock), "last")


def pass_in_words(rules: Rules, redeals: int) -> str:
    """Which pass through the stock this is, where they are counted."""
    return f"{redeals + 1} of {rules.passes}"


def _rows(label: str, cards: Iterable[Card | None], end: str = "") -> list[str]:
    rows = textwrap.wrap(" ".join(str(card or UNSEEN) for card in cards), 3 * _CARDS_PER_ROW)
    if rows and end:
        rows[-1] += f" ({end})"
    first, *rest = rows or ["--"]
    return [_row(label, first), *(_row("", row) for row in rest)]


def _row(label: str, cards: str) -> str:
    return label.ljust(LABEL_WIDTH) + cards
