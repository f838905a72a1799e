"""A Canfield position as SVG: where each card lies, and the picture of that."""

from collections.abc import Collection, Iterator, Sequence
from html import escape
from typing import Final, NamedTuple

from cardproof.canfield import Move, State, View
from cardproof.canfield.rules import counts_passes
from cardproof.cards import Card, Suit
from cardproof.display import svg_cards
from cardproof.display.svg_cards import FONT, HEIGHT, WIDTH
from cardproof.display.text_board import board_lines
from cardproof.display.words import pass_in_words, pile_names

FELT: Final = "#17603f"

_MARGIN, _COLUMN, _LABEL, _FAN = 10, 79, 20, 21
_TOP: Final = _MARGIN + _LABEL
_LOWER: Final = _TOP + HEIGHT + _MARGIN + _LABEL
_WIDTH: Final = 2 * _MARGIN + 5 * _COLUMN + WIDTH
_FIRST_PILE: Final = 2
# Two rings, dark and bright, so that the mark does not depend on telling colours apart.
MARK: Final = "".join(
    f'<rect x="-2" y="-2" width="{WIDTH + 4}" height="{HEIGHT + 4}" rx="8" fill="none" '
    f'stroke="{colour}" stroke-width="{width}"/>'
    for colour, width in (("#000", 7), ("#ffe14d", 4))
)


class Spot(NamedTuple):
    card: Card | None
    x: int
    y: int
    is_face_up: bool


def spots(board: State | View) -> list[Spot]:
    """Every card, each after those that it lies on."""
    stacked = [board.stock, board.waste, *board.foundations]
    fanned = [board.reserve, (), *board.tableau]
    return [
        Spot(card, _x(column), top + step * depth, card is not None and (top, column) != (_TOP, 0))
        for piles, top, step in ((stacked, _TOP, 0), (fanned, _LOWER, _FAN))
        for column, pile in enumerate(piles)
        for depth, card in enumerate(pile)
    ]


def longest_pile(board: State | View) -> int:
    return max(1, *map(len, (board.reserve, *board.tableau)))


def labels(board: State | View) -> str:
    texts: tuple[tuple[int, int, str], ...] = (
        (0, _TOP, f"Stock {len(board.stock)}"),
        (1, _TOP, f"Waste {len(board.waste)}"),
        (_FIRST_PILE, _TOP, f"Foundations, from the {board.base.name.lower()}"),
        (0, _LOWER, f"Reserve {len(board.reserve)}"),
        *((_FIRST_PILE + pile, _LOWER, name) for pile, name in enumerate(pile_names(board))),
    )
    if counts_passes(board.rules):
        texts += (1, _LOWER + _FAN, "Pass"), (1, _LOWER + 2 * _FAN, pass_in_words(board))
    return "".join(caption(_x(column), top - 8, text) for column, top, text in texts)


def caption(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="14" fill="#fff" {FONT}>{escape(text)}</text>'


def arrow(before: State, move: Move, after: State) -> str:
    """From where a move's card lay to where it lands. A deal points from the stock to the waste."""
    if move.card is None:
        ends = [(_x(0), _TOP), (_x(1), _TOP)][:: 1 if move.kind == "deal" else -1]
    else:
        ends = [
            next(s[1:3] for s in spots(each) if s.card is move.card) for each in (before, after)
        ]
        if move.card in before.stock:
            ends[0] = _x(1), _TOP
    (x1, y1), (x2, y2) = ((x + WIDTH // 2, y + HEIGHT * 2 // 3) for x, y in ends)
    way = complex(x2 - x1, y2 - y1)
    tips = [complex(x2, y2) - 14 * way / abs(way) * turn for turn in (0.85 + 0.5j, 0.85 - 0.5j)]
    path = f"M{x1} {y1}L{x2} {y2}" + "".join(f"M{x2} {y2}L{t.real:.0f} {t.imag:.0f}" for t in tips)
    return "".join(
        f'<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
        for colour, width in (("#000", 7), ("#ffe14d", 3.5))
    )


def moved_cards(moves: Sequence[Move], after: State) -> set[Card]:
    """The cards that the moves name, or else the one that their deals show."""
    return {move.card for move in moves if move.card is not None} or set(after.waste[-1:])


def placed(x: int, y: int, drawing: str) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'


def picture(width: int, height: int, description: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" aria-label="{escape(description)}">{svg_cards.DEFINITIONS}'
        f'<rect width="{width}" height="{height}" rx="10" fill="{FELT}"/>{content}</svg>'
    )


def table(board: State | View, rows: int, content: str) -> str:
    """The felt and its empty places, with room for piles of that many cards."""
    height = _LOWER + HEIGHT + _FAN * (rows - 1) + _MARGIN
    return picture(_WIDTH, height, in_words(board), "".join(_spaces(board.rules.piles)) + content)


def in_words(board: State | View) -> str:
    return "; ".join(" ".join(line.split()) for line in board_lines(board))


def board_svg(board: State | View, *, marked: Collection[Card] = (), over: str = "") -> str:
    # A card that lies exactly under another need not be drawn.
    visible = {spot[1:3]: spot for spot in spots(board)}.values()
    cards = (
        placed(
            x,
            y,
            (svg_cards.face(card) if card and is_up else svg_cards.BACK) + MARK * (card in marked),
        )
        for card, x, y, is_up in visible
    )
    return table(board, longest_pile(board), labels(board) + "".join(cards) + over)


def _x(column: int) -> int:
    return _MARGIN + _COLUMN * column


def _spaces(piles: int) -> Iterator[str]:
    for column in range(_FIRST_PILE + len(Suit)):
        yield placed(_x(column), _TOP, svg_cards.SPACE)
        if column != 1 and column < _FIRST_PILE + piles:
            yield placed(_x(column), _LOWER, svg_cards.SPACE)
    for suit in Suit:
        middle = _x(_FIRST_PILE + suit) + WIDTH // 2, _TOP + HEIGHT // 2
        yield f'<g fill="#fff5">{svg_cards.pip(suit, *middle, 1.6)}</g>'
