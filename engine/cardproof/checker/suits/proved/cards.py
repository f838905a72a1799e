"""Cards, ranks and sets of cards, and the kinds of record."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, first, has
    from cardproof.checker.suits.inputs import Start

EXACT: int = 0
COUNTED: int = 1
BURIED: int = 2
TWINS: int = 3

_ONE_RANK: Word = 0xF
_BELOW_KINGS: Word = 0xFFFFFFFFFFFF


def alone(card: int) -> Word:
    return first(card + 1) & ~first(card)


def suit_of(card: int) -> int:
    return card % 4


def row_of_card(card: int) -> int:
    return card - suit_of(card)


def above(card: int) -> int:
    """The next card of its suit, round the corner."""
    return card + 4 if card < 48 else card - 48


def below(card: int) -> int:
    return card - 4 if card >= 4 else card + 48


def in_row(cards: Word, row: int) -> int:
    """How many of the cards have one rank."""
    lower = (1 if has(cards, row) else 0) + (1 if has(cards, row + 1) else 0)
    return lower + (1 if has(cards, row + 2) else 0) + (1 if has(cards, row + 3) else 0)


def colour_of(card: int) -> int:
    return suit_of(card) % 2


def in_pair(cards: Word, row: int, colour: int) -> int:
    """How many of the cards have one rank and one colour, which is 0 for black."""
    if colour == 0:
        return (1 if has(cards, row) else 0) + (1 if has(cards, row + 2) else 0)
    return (1 if has(cards, row + 1) else 0) + (1 if has(cards, row + 3) else 0)


def turned(cards: Word) -> Word:
    """The card above each."""
    return (cards & _BELOW_KINGS) << 4 | cards >> 48 & _ONE_RANK


def higher(start: Start, cards: Word, steps: int) -> Word:
    """The cards that go up after one of these, and within so many of it."""
    if steps <= 0:
        return 0
    return turned(cards | higher(start, cards, steps - 1)) & ~start.bases
