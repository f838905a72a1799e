"""A Canfield position as SVG: where each card lies, and the picture of that."""

from collections.abc import Collection, Iterator
from typing import Final, NamedTuple

from cardproof import svg
from cardproof.canfield.drawing.text import board_lines, pass_in_words
from cardproof.canfield.moves import PILE_NAMES, Move
from cardproof.canfield.rules import Rules, counts_passes
from cardproof.canfield.transition import Layout
from cardproof.cards import Card, Rank, Suit
from cardproof.svg import HEIGHT, WIDTH, caption, picture, placed

_MARGIN, _COLUMN, _LABEL, _FAN = 10, 79, 20, 21
_TOP: Final = _MARGIN + _LABEL
_LOWER: Final = _TOP + HEIGHT + _MARGIN + _LABEL
_WIDTH: Final = 2 * _MARGIN + 5 * _COLUMN + WIDTH
_FIRST_PILE: Final = 2
_RIGHT_SIDE: Final = WIDTH - 8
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


def spots(board: Layout) -> list[Spot]:
    """Every card, each after those that it lies on."""
    stacked = [board.stock, board.waste, *board.foundations]
    fanned = [board.reserve, (), *board.tableau]
    return [
        Spot(card, _x(column), top + step * depth, card is not None and (top, column) != (_TOP, 0))
        for piles, top, step in ((stacked, _TOP, 0), (fanned, _LOWER, _FAN))
        for column, pile in enumerate(piles)
        for depth, card in enumerate(pile)
    ]


def longest_pile(board: Layout) -> int:
    return max(1, *map(len, (board.reserve, *board.tableau)))


def labels(rules: Rules, board: Layout) -> str:
    texts: tuple[tuple[int, int, str], ...] = (
        (0, _TOP, f"Stock {len(board.stock)}"),
        (1, _TOP, f"Waste {len(board.waste)}"),
        (_FIRST_PILE, _TOP, f"Foundations, from the {Rank(board.base).name.lower()}"),
        (0, _LOWER, f"Reserve {len(board.reserve)}"),
        *(
            (_FIRST_PILE + pile, _LOWER, name)
            for pile, name in enumerate(PILE_NAMES[: rules.piles])
        ),
    )
    if counts_passes(rules):
        texts += (
            (1, _LOWER + _FAN, "Pass"),
            (1, _LOWER + 2 * _FAN, pass_in_words(rules, board.redeals)),
        )
    return "".join(caption(_x(column), top - 8, text) for column, top, text in texts)


def arrow(before: Layout, move: Move, after: Layout) -> str:
    """From where a move's card lay to where it lands. A deal points from the stock to the waste."""
    if move.card is None:
        ends = [(_x(0), _TOP), (_x(1), _TOP)][:: 1 if move.kind == "deal" else -1]
    else:
        ends = [
            next(s[1:3] for s in spots(each) if s.card is move.card) for each in (before, after)
        ]
        if move.card in before.stock:
            ends[0] = _x(1), _TOP
    # It ends at the card's nearer side and below its top edge, so it crosses no rank there.
    (left, top), (new_left, new_top) = ends
    x1, y1 = left + (_RIGHT_SIDE if left == new_left else WIDTH // 2), top + HEIGHT * 2 // 3
    x2, y2 = new_left + (0 if left < new_left else _RIGHT_SIDE), new_top + HEIGHT * 2 // 5
    way = complex(x2 - x1, y2 - y1)
    tips = [complex(x2, y2) - 14 * way / abs(way) * turn for turn in (0.85 + 0.5j, 0.85 - 0.5j)]
    path = f"M{x1} {y1}L{x2} {y2}" + "".join(f"M{x2} {y2}L{t.real:.0f} {t.imag:.0f}" for t in tips)
    return "".join(
        f'<path d="{path}" stroke="{colour}" stroke-width="{width}" stroke-linecap="round"/>'
        for colour, width in (("#000", 7), ("#ffe14d", 3.5))
    )


def table(rules: Rules, board: Layout, rows: int, content: str) -> str:
    """The felt and its empty places, with room for piles of that many cards."""
    height = _LOWER + HEIGHT + _FAN * (rows - 1) + _MARGIN
    return picture(_WIDTH, height, in_words(rules, board), "".join(_spaces(rules.piles)) + content)


def in_words(rules: Rules, board: Layout) -> str:
    return "; ".join(" ".join(line.split()) for line in board_lines(rules, board))


def board_svg(rules: Rules, board: Layout, *, marked: Collection[Card] = (), over: str = "") -> str:
    # A card that lies exactly under another need not be drawn.
    visible = {spot[1:3]: spot for spot in spots(board)}.values()
    cards = (
        placed(
            x,
            y,
            (svg.face(card) if card and is_up else svg.BACK) + MARK * (card in marked),
        )
        for card, x, y, is_up in visible
    )
    return table(rules, board, longest_pile(board), labels(rules, board) + "".join(cards) + over)


def _x(column: int) -> int:
    return _MARGIN + _COLUMN * column


def _spaces(piles: int) -> Iterator[str]:
    for column in range(_FIRST_PILE + len(Suit)):
        yield placed(_x(column), _TOP, svg.SPACE)
        if column != 1 and column < _FIRST_PILE + piles:
            yield placed(_x(column), _LOWER, svg.SPACE)
    for suit in Suit:
        middle = _x(_FIRST_PILE + suit) + WIDTH // 2, _TOP + HEIGHT // 2
        yield f'<g fill="#fff5">{svg.pip(suit, *middle, 1.6)}</g>'
