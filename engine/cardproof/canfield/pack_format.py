"""The pack file: 52 cards in dealing order, as people type them."""

import re
from typing import Final

from cardproof.canfield.placed_cards import card_at, check_each_card_once
from cardproof.canfield.state import State
from cardproof.canfield.transition import PACK_SIZE, RESERVE_SIZE, STOCK_SIZE, Pile
from cardproof.canfield.typed_text import bare_lines
from cardproof.cards import Card
from cardproof.errors import InvalidInputError

_Line = tuple[int, list[str]]

_MOST_CARDS_IN_TITLE: Final = 3
_LONGEST_CARD: Final = len("10H")


def parse_pack(text: str) -> Pile:
    lines = [
        (number, words)
        for number, line in bare_lines(text)
        if (words := re.findall(r"[^\s,;]+", line))
    ]
    if not lines:
        raise InvalidInputError("the file holds no cards" if text.strip() else "the file is empty")
    placed = [
        (card_at(word, f"line {number}"), f"line {number}, card {column}")
        for number, words in _without_title(lines)
        for column, word in enumerate(words, start=1)
    ]
    check_each_card_once(placed)
    return tuple(card for card, _ in placed)


def format_pack(state: State) -> str | None:
    """The pack that deals this position, or None if it is not an opening position."""
    sizes = [len(pile) for pile in (state.reserve, state.stock, *state.tableau)]
    if sizes != [RESERVE_SIZE, STOCK_SIZE, 1, 1, 1, 1]:
        return None
    turned = state.stock[::-1]
    rows = (
        (state.reserve, "reserve, bottom first"),
        (sum(state.foundations, ()), "base card"),
        (sum(state.tableau, ()), "piles 1 to 4"),
        (turned[:12], "stock, in the order it is turned"),
        (turned[12:24], ""),
        (turned[24:], ""),
    )
    return "".join(
        f"{' '.join(map(str, cards)):40}{note and '# ' + note}".rstrip() + "\n"
        for cards, note in rows
    )


def _without_title(lines: list[_Line]) -> list[_Line]:
    start = next((index for index, (_, words) in enumerate(lines) if not _is_title(words)), 0)
    title, body = lines[:start], lines[start:]
    is_complete = sum(len(words) for _, words in body) >= PACK_SIZE
    # Above a short pack, a line of short words is more likely a mistyped card than a title.
    is_prose = all(max(map(len, words)) > _LONGEST_CARD for _, words in title)
    return body if is_complete or is_prose else lines


def _is_title(words: list[str]) -> bool:
    return sum(map(_is_card, words)) <= min(_MOST_CARDS_IN_TITLE, len(words) - 1)


def _is_card(word: str) -> bool:
    try:
        Card(word)
    except InvalidInputError:
        return False
    return True
