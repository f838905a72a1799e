"""The colours of the card table. Nothing is told by colour alone."""

from typing import Final

from rich.style import Style

FELT_COLOUR: Final = "#005f3c"

FELT: Final = Style(color="#ffffff", bgcolor=FELT_COLOUR)
BAR: Final = Style(color="#e4e4e4", bgcolor="#12261e")
PLAIN: Final = Style(color="#ffffff")
STRONG: Final = Style(color="#ffffff", bold=True)
QUIET: Final = Style(color="#afd7bf")
OUTLINE: Final = Style(color="#5faf87")
GOLD: Final = Style(color="#ffd75f", bold=True)
TROUBLE: Final = Style(color="#ffafaf", bold=True)
KEY: Final = BAR + GOLD
LIT_KEY: Final = Style(color="#12261e", bgcolor="#ffd75f", bold=True)
ALARM: Final = Style(color="#ffffff", bgcolor="#af0000", bold=True)

FACE: Final = Style(color="#8a8a8a", bgcolor="#ffffff")
LIT_FACE: Final = Style(color="#875f00", bgcolor="#ffe787")
BACK: Final = Style(color="#afd7ff", bgcolor="#1c4587")
RED_INK: Final = Style(color="#d70000", bold=True)
BLACK_INK: Final = Style(color="#080808", bold=True)
