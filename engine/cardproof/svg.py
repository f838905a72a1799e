"""Playing cards on felt, as SVG. The suits are shapes of our own, so no font has to have them."""

from html import escape
from typing import Final

from cardproof.cards import Card, Rank, Suit
from cardproof.words import rank_name

WIDTH: Final = 70
HEIGHT: Final = 100
FONT: Final = 'font-family="Helvetica, Arial, sans-serif"'

_FELT: Final = "#17603f"
_RED, _BLACK, _GOLD, _BLUE = "#c01625", "#16161d", "#e3ac2b", "#27498f"
_PAPER: Final = "#fffefa"
_STEM: Final = "M-1 2Q-1 8-4 10H4Q1 8 1 2Z"
_SHAPES: Final = {
    Suit.CLUBS: '<circle cy="-5" r="4.8"/><circle cx="-5" cy="2.5" r="4.8"/>'
    f'<circle cx="5" cy="2.5" r="4.8"/><circle r="2.5"/><path d="{_STEM}"/>',
    Suit.HEARTS: '<path d="M0 10C-3 4-9.5 1-9.5-4.5C-9.5-11-1-11 0-4.5'
    'C1-11 9.5-11 9.5-4.5C9.5 1 3 4 0 10Z"/>',
    Suit.SPADES: '<path d="M0-10C-3-5-9-2-9 2.5C-9 8-2 8 0 3C2 8 9 8 9 2.5C9-2 3-5 0-10Z"/>'
    f'<path d="{_STEM}"/>',
    Suit.DIAMONDS: '<path d="M0-10.5Q3-5 8 0Q3 5 0 10.5Q-3 5-8 0Q-3-5 0-10.5Z"/>',
}
DEFINITIONS: Final = "<defs>{}</defs>".format(
    "".join(f'<g id="cardproof-{suit.letter}">{shape}</g>' for suit, shape in _SHAPES.items())
)

# For each rank from ace to ten: the heights of the pips down each side, and down the middle.
_PIPS: Final = (
    ((), (50,)),
    ((), (30, 70)),
    ((), (30, 50, 70)),
    ((30, 70), ()),
    ((30, 70), (50,)),
    ((30, 50, 70), ()),
    ((30, 50, 70), (40,)),
    ((30, 50, 70), (40, 60)),
    ((29, 43, 57, 71), (50,)),
    ((29, 43, 57, 71), (36, 64)),
)
_HATS: Final = {
    Rank.JACK: (_BLUE, "M28 33Q27 26 35 26L45 24L42 33Z"),
    Rank.QUEEN: (_GOLD, "M29 32L28 27Q31 30 32 26Q35 29 35 24Q35 29 38 26Q39 30 42 27L41 32Z"),
    Rank.KING: (_GOLD, "M28 32L26 24L31 28L35 23L39 28L44 24L42 32Z"),
}
_SHEET, _DARK_SHEET = (
    f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="{paper}" stroke="{edge}"/>'
    for paper, edge in ((_PAPER, "#555"), (_BLACK, "#ccc"))
)

BACK: Final = (
    f'{_SHEET}<rect x="5" y="5" width="60" height="90" rx="3" fill="{_BLUE}"/>'
    '<path d="M35 12L58 50L35 88L12 50ZM35 28L48 50L35 72L22 50ZM9 9H61V91H9Z" fill="none" '
    'stroke="#c9d6f2" stroke-width="1.5"/>'
)
SPACE: Final = (
    f'<rect width="{WIDTH}" height="{HEIGHT}" rx="6" fill="#0002" stroke="#fff6" '
    'stroke-dasharray="5 4"/>'
)


def face(card: Card, *, is_dark: bool = False) -> str:
    """Its top edge names it, so it can be read under a fanned pile."""
    colour = _PAPER if is_dark else _RED if card.is_red else _BLACK
    sheet, panel = (_DARK_SHEET, "#444") if is_dark else (_SHEET, "#fbf1d3")
    half = (
        f'<text x="5" y="16.5" font-size="17" font-weight="bold" {FONT}>'
        f"{rank_name(card.rank)}</text>"
        + pip(card.suit, 36 if card.rank is Rank.TEN else 26, 10.5, 0.62)
    )
    if card.rank in _HATS:
        half += _figure(card)
        middle = f'<rect x="13" y="21" width="44" height="58" rx="2" fill="{panel}" stroke="#999"/>'
    else:
        sides, centre = _PIPS[card.rank - 1]
        spots = [(x, y) for x in (21, 49) for y in sides] + [(35, y) for y in centre]
        scale = 1.9 if card.rank is Rank.ACE else 0.64 if card.rank > Rank.SIX else 0.8
        middle = "".join(pip(card.suit, x, y, -scale if y > 50 else scale) for x, y in spots)
    turned = f'<g transform="rotate(180 {WIDTH / 2:g} {HEIGHT / 2:g})">{half}</g>'
    return f'{sheet}<g fill="{colour}">{middle}{half}{turned}</g>'


def pip(suit: Suit, x: float, y: float, scale: float) -> str:
    return f'<use href="#cardproof-{suit.letter}" transform="translate({x} {y}) scale({scale})"/>'


def caption(x: int, y: int, text: str) -> str:
    return f'<text x="{x}" y="{y}" font-size="14" fill="#fff" {FONT}>{escape(text)}</text>'


def placed(x: int, y: int, drawing: str) -> str:
    return f'<g transform="translate({x} {y})">{drawing}</g>'


def picture(width: int, height: int, description: str, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" width="{width}" '
        f'role="img" aria-label="{escape(description)}">{DEFINITIONS}'
        f'<rect width="{width}" height="{height}" rx="10" fill="{_FELT}"/>{content}</svg>'
    )


def alone(card: str) -> str:
    """A face or the back, as a picture of its own."""
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="-.5 -.5 {WIDTH + 1} {HEIGHT + 1}">'
        f"{DEFINITIONS}{card}</svg>"
    )


def _figure(card: Card) -> str:
    """The upper half of a court card."""
    colour, hat = _HATS[card.rank]
    hair = "M28 32Q25 40 26 44H44Q45 40 42 32Z" if card.rank is Rank.QUEEN else "M28 32V38H42V32Z"
    beard = '<path d="M30 38Q35 48 40 38Q35 41 30 38Z" fill="#ddd"/>' * (card.rank is Rank.KING)
    return (
        f'<g stroke="{_BLACK}" stroke-width=".5"><path d="{hair}" fill="#8a5a22"/>'
        f'<path d="M17 50Q19 42 30 41H40Q51 42 53 50Z"/>'
        f'<path d="M29 41L35 50L41 41Z" fill="{_GOLD}"/>'
        f'<ellipse cx="35" cy="35.5" rx="5.5" ry="6" fill="#f6d7b8"/>{beard}'
        f'<path d="{hat}" fill="{colour}"/><path d="M32 35h2m2 0h2" stroke-width="1"/></g>'
        f"{pip(card.suit, 19.5, 28, 0.45)}"
    )
