"""What both games draw: cards, keys, bars and dialogs."""

from collections.abc import Sequence
from textwrap import wrap
from typing import Final, NamedTuple

from rich.cells import cell_len
from rich.style import Style

from cardproof.cards import Card
from cardproof.play import palette
from cardproof.play.canvas import Canvas, Spot
from cardproof.words import card_name, rank_name

WIDTH: Final = 80
HEIGHT: Final = 24
CARD_WIDTH: Final = 7
CARD_HEIGHT: Final = 5

_THIN: Final = "╭╮╰╯─│"
_DOUBLE: Final = "╔╗╚╝═║"
_DIALOG_WIDTH: Final = 62
_KEY_NAMES: Final = {"escape": "Esc", "space": "Space", "enter": "Enter", "up": "↑"}


class Choice(NamedTuple):
    key: str
    label: str


def left_edge(canvas: Canvas) -> int:
    """Where the 80 columns of the table start on a wider screen."""
    return (canvas.width - WIDTH) // 2


def key_name(key: str) -> str:
    return _KEY_NAMES.get(key, key.upper())


def fitted(text: str, width: int) -> str:
    """Text that came from outside, in at most `width` cells, one character to each."""
    text = "".join(each if each.isprintable() and cell_len(each) == 1 else "?" for each in text)
    return text if len(text) <= width else text[: width - 1] + "…"


def ink(card: Card) -> Style:
    return palette.RED_INK if card.is_red else palette.BLACK_INK


def draw_card(
    canvas: Canvas, x: int, y: int, card: Card, spot: Spot | None = None, *, lit: bool = False
) -> None:
    """A face-up card. Its name is on the top edge, which stays in view when it is covered."""
    style, edges = (palette.LIT_FACE, _DOUBLE) if lit else (palette.FACE, _THIN)
    _draw_box(canvas, x, y, CARD_WIDTH, CARD_HEIGHT, edges, style, spot)
    rank = rank_name(card.rank)
    canvas.write(x + 1, y, card_name(card), ink(card), spot)
    canvas.write(x + 3, y + 2, card.suit.symbol, ink(card), spot)
    canvas.write(x + CARD_WIDTH - 1 - len(rank), y + CARD_HEIGHT - 1, rank, ink(card), spot)


def draw_back(canvas: Canvas, x: int, y: int, spot: Spot | None = None) -> None:
    _draw_box(canvas, x, y, CARD_WIDTH, CARD_HEIGHT, _THIN, palette.BACK, spot)
    for row, pattern in enumerate(("◇ ◆ ◇", " ◆ ◆ ", "◇ ◆ ◇"), start=1):
        canvas.write(x + 1, y + row, pattern, palette.BACK, spot)


def draw_space(canvas: Canvas, x: int, y: int, label: str = "", spot: Spot | None = None) -> None:
    _draw_box(canvas, x, y, CARD_WIDTH, CARD_HEIGHT, _THIN, palette.OUTLINE, spot)
    canvas.centre(x + CARD_WIDTH // 2, y + 2, label, palette.QUIET, spot)


def draw_key(canvas: Canvas, x: int, y: int, key: str, *, lit: bool = False) -> int:
    name = key_name(key)
    cap, style = (f"▸{name}◂", palette.LIT_KEY) if lit else (f" {name} ", palette.KEY)
    return canvas.write(x, y, cap, style, Spot(key))


def draw_choices(canvas: Canvas, x: int, y: int, choices: Sequence[Choice], gap: int = 3) -> None:
    for key, label in choices:
        x = draw_key(canvas, x, y, key)
        x = canvas.write(x, y, label, palette.PLAIN, Spot(key)) + gap


def draw_title(canvas: Canvas, title: str, details: Sequence[str]) -> None:
    canvas.fill(0, 0, canvas.width, 1, palette.BAR)
    x = canvas.write(left_edge(canvas) + 1, 0, title, palette.GOLD)
    canvas.write(x + 3, 0, " · ".join(details), palette.BAR)


def draw_message(canvas: Canvas, y: int, text: str, style: Style) -> None:
    """Up to two lines, from row `y`."""
    for row, line in enumerate(wrap(text, WIDTH - 2, max_lines=2, placeholder="…"), start=y):
        canvas.write(left_edge(canvas) + 1, row, line, style)


def draw_dialog(
    canvas: Canvas,
    title: str,
    paragraphs: Sequence[str],
    choices: Sequence[Choice],
    width: int = _DIALOG_WIDTH,
) -> None:
    """A box over the table. Only its choices can be clicked."""
    lines = [
        line
        for paragraph in paragraphs
        for line in wrap(paragraph, width - 6, break_on_hyphens=False) or [""]
    ]
    height = len(lines) + len(choices) + 5
    x, y = (canvas.width - width) // 2, max(0, (canvas.height - height) // 2)
    canvas.forget_spots()
    _draw_box(canvas, x, y, width, height, _THIN, palette.KEY, None)
    canvas.centre(canvas.width // 2, y, f" {title} ", palette.GOLD)
    for row, line in enumerate(lines, start=y + 2):
        canvas.write(x + 3, row, line, palette.PLAIN)
    for row, choice in enumerate(choices, start=y + 3 + len(lines)):
        draw_choices(canvas, x + 2, row, [choice])


def _draw_box(
    canvas: Canvas,
    x: int,
    y: int,
    width: int,
    height: int,
    edges: str,
    style: Style,
    spot: Spot | None,
) -> None:
    top_left, top_right, bottom_left, bottom_right, across, down = tuple(edges)
    inside = width - 2
    canvas.write(x, y, top_left + across * inside + top_right, style, spot)
    for row in range(y + 1, y + height - 1):
        canvas.write(x, row, down + " " * inside + down, style, spot)
    canvas.write(x, y + height - 1, bottom_left + across * inside + bottom_right, style, spot)
