"""Lets `print` and notebooks show a position. It is the one import that runs upwards."""

from types import ModuleType
from typing import Any


def display() -> ModuleType:
    """Loaded on first use, since the display is built on the classes that call it."""
    from cardproof.display import notebook

    return notebook


class Drawn:
    __slots__ = ()

    def __str__(self) -> str:
        return str(display().as_text(self))

    def _repr_pretty_(self, printer: Any, _cycle: bool) -> None:
        """Hypothesis would otherwise print a dataclass by its fields, which are private."""
        printer.text(repr(self))

    def _repr_svg_(self) -> str:
        return str(display().as_svg(self))
