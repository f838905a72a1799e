"""Ranks, suits and the 52 cards."""

from enum import IntEnum
from functools import total_ordering
from typing import Final, NoReturn, final

from cardproof.errors import InvalidInputError, quoted


class Rank(IntEnum):
    ACE = 1
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13

    @property
    def letter(self) -> str:
        return "A23456789TJQK"[self - 1]


class Suit(IntEnum):
    """The value is the suit's place among the foundations. Odd suits are red."""

    CLUBS = 0
    HEARTS = 1
    SPADES = 2
    DIAMONDS = 3

    @property
    def letter(self) -> str:
        return "CHSD"[self]

    @property
    def symbol(self) -> str:
        return "♣♥♠♦"[self]


@final
@total_ordering
class Card:
    """One of the 52 cards: `Card("TH")`, `Card("10h")` and `Card("10♥")` are the same object.

    Cards sort by rank, aces first, and then by suit.
    """

    __slots__ = ("_number", "_text", "is_red", "rank", "suit")

    rank: Rank
    suit: Suit
    is_red: bool
    _number: int  # its place in PACK
    _text: str

    def __new__(cls, text: "str | Card") -> "Card":
        if isinstance(text, Card):
            return text
        if isinstance(text, str) and (card := _SPELLINGS.get(text) or _SPELLINGS.get(_plain(text))):
            return card
        raise not_a_card(text)

    def __str__(self) -> str:
        return self._text

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __hash__(self) -> int:
        return self._number

    def __lt__(self, other: "Card") -> bool:
        return self._number < other._number if isinstance(other, Card) else NotImplemented

    def __reduce__(self) -> tuple[type["Card"], tuple[str]]:
        return Card, (str(self),)

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a card cannot be changed")

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError("a card cannot be changed")


def not_a_card(text: object) -> InvalidInputError:
    return InvalidInputError(f"{quoted(text)} is not a card; cards look like AS, 7H or 10D")


def _plain(text: str) -> str:
    # Phones put a variation selector after a suit symbol.
    return text.strip().upper().rstrip("\ufe0e\ufe0f")


def _make_card(rank: Rank, suit: Suit) -> Card:
    card = object.__new__(Card)
    fields = {
        "rank": rank,
        "suit": suit,
        "is_red": suit % 2 == 1,
        "_number": 4 * (rank - 1) + suit,
        "_text": rank.letter + suit.letter,
    }
    for name, value in fields.items():
        object.__setattr__(card, name, value)
    return card


PACK: Final = tuple(_make_card(rank, suit) for rank in Rank for suit in Suit)
"""Every card, by rank and then by suit."""

_SPELLINGS: Final = {
    rank + suit: card
    for card in PACK
    for rank in (("T", "10") if card.rank is Rank.TEN else (card.rank.letter,))
    for suit in (card.suit.letter, card.suit.symbol, "♧♡♤♢"[card.suit])
}


def card_of(rank: int, suit: int) -> Card:
    return PACK[4 * (rank - 1) + suit]


UNSEEN: Final = "??"
"""How a card that has not been seen is written."""
