"""What `print` and notebooks show of a position. An unseen card is None in its layout."""

from typing import Any

from cardproof.canfield.drawing.svg import board_svg
from cardproof.canfield.drawing.text import board_lines


class Drawn:
    """For a class with `rules` and a `_layout`."""

    __slots__ = ()

    def __str__(self: Any) -> str:
        return "\n".join(board_lines(self.rules, self._layout))

    def _repr_svg_(self: Any) -> str:
        return board_svg(self.rules, self._layout)

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Hypothesis would otherwise print a dataclass by its fields, which are private."""
        printer.text(repr(self))
