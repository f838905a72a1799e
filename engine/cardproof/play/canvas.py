"""A grid of characters that remembers what a click on each one means."""

from itertools import groupby
from typing import NamedTuple

from rich.style import Style
from rich.text import Text

from cardproof.cards import Card
from cardproof.errors import printable


class Spot(NamedTuple):
    """A click here stands for `key`; on a pile it may also name one card."""

    key: str
    card: Card | None = None


class _Cell(NamedTuple):
    character: str
    style: Style
    spot: Spot | None


class Canvas:
    def __init__(self, width: int, height: int, background: Style) -> None:
        self.width, self.height = width, height
        self._rows = [[_Cell(" ", background, None)] * width for _ in range(height)]

    def write(self, x: int, y: int, text: str, style: Style, spot: Spot | None = None) -> int:
        """Write over what is there, clipped to the grid. Returns the column after the text."""
        text = text if text.isprintable() else printable(text)
        if 0 <= y < self.height:
            row = self._rows[y]
            for column, character in enumerate(text, start=x):
                if 0 <= column < self.width:
                    row[column] = _Cell(character, row[column].style.background_style + style, spot)
        return x + len(text)

    def centre(self, x: int, y: int, text: str, style: Style, spot: Spot | None = None) -> None:
        self.write(x - len(text) // 2, y, text, style, spot)

    def fill(
        self, x: int, y: int, width: int, height: int, style: Style, spot: Spot | None = None
    ) -> None:
        for row in range(y, y + height):
            self.write(x, row, " " * width, style, spot)

    def forget_spots(self) -> None:
        self._rows = [[cell._replace(spot=None) for cell in row] for row in self._rows]

    def spot_at(self, x: int, y: int) -> Spot | None:
        return self._rows[y][x].spot if 0 <= x < self.width and 0 <= y < self.height else None

    def text(self) -> Text:
        text = Text(no_wrap=True, end="")
        for y, row in enumerate(self._rows):
            if y:
                text.append("\n")
            for style, cells in groupby(row, key=lambda cell: cell.style):
                text.append("".join(cell.character for cell in cells), style)
        return text
