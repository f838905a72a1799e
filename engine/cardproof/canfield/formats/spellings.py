"""How people spell cards and piles. The patterns are verbose, and ignore case."""

import re
from functools import cache, lru_cache
from typing import Final

from cardproof.cards import Card, Rank, Suit, card_of

FLAGS: Final = re.IGNORECASE | re.VERBOSE

PILE_LETTERS: Final = "EFGH"
"""The tableau piles, as the terminal game labels them."""

_RANKS: Final = {
    spelling.casefold(): rank
    for rank in Rank
    for spelling in (rank.name, rank.letter, "10" if rank is Rank.TEN else rank.letter)
}
_SUITS: Final = {
    spelling.casefold(): suit
    for suit in Suit
    for spelling in (suit.name, suit.name[:-1], suit.letter, suit.symbol, "♧♡♤♢"[suit])
}


def _any_of(words: dict[str, Rank] | dict[str, Suit]) -> str:
    return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"


RANK: Final = _any_of(_RANKS)
SUIT: Final = _any_of(_SUITS)
START: Final = r"(?<! [^\W_] )"
END: Final = r"(?! [^\W_] )"

SHORT_CARD: Final = r"(?: 10 | [2-9ATJQK] ) [CHSD♣♥♠♦♧♡♤♢]"
"""What `Card` itself takes."""
CARD: Final = rf"(?: {RANK} (?: [ _-]*+ of [ _-]*+ )? {SUIT} | {SUIT} {RANK} )"
"""A card that no neighbouring word can be part of: `JS`, `SJ`, `Jack of Spades`."""

BLANK: Final = r"(?: \?\?? (?! \? ) | xx )"
"""An unseen card."""

_RANK_FIRST: Final = rf"({RANK}) [\W_]* (?: of [\W_]* )? ({SUIT})"
_SUIT_FIRST: Final = rf"({SUIT}) [\W_]* ({RANK})"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """The larger patterns take a while to compile, and most commands read no file."""
    return re.compile(pattern, FLAGS)


@lru_cache(maxsize=1024)
def card_spelled(text: str) -> Card:
    """The card that a rank and a suit name, in either order."""
    if match := compiled(_RANK_FIRST).fullmatch(text):
        rank, suit = match.groups()
    else:
        match = compiled(_SUIT_FIRST).fullmatch(text)
        assert match is not None
        suit, rank = match.groups()
    return card_of(rank_spelled(rank), _SUITS[_folded(suit)])


def rank_spelled(text: str) -> Rank:
    return _RANKS[_folded(text)]


def pile_spelled(text: str) -> int:
    """The index of the tableau pile with this digit or letter."""
    return int(text) - 1 if text.isdigit() else PILE_LETTERS.index(text.upper())


def _folded(text: str) -> str:
    # `re` takes the Turkish dotted and dotless i for an i, and `casefold` does not.
    return text.replace("\u0130", "i").replace("\u0131", "i").casefold()
