"""Cards read from a file, each with its place there, so that a refusal can point to it."""

from collections import Counter
from collections.abc import Sequence
from typing import Final

from cardproof.canfield.validation import check_whole_pack
from cardproof.cards import Card
from cardproof.errors import InvalidInputError

_MOST_PLACES_NAMED: Final = 6


def card_at(word: str, place: str) -> Card:
    try:
        return Card(word)
    except InvalidInputError as error:
        raise InvalidInputError(f"{place}: {error}") from None


def check_each_card_once(placed: Sequence[tuple[Card, str]]) -> None:
    """Refuse anything but a whole pack, and say where the repeated cards are."""
    counts = Counter(card for card, _ in placed)
    try:
        check_whole_pack(counts.elements())
    except InvalidInputError as error:
        repeats = [f"{card}: {place}" for card, place in placed if counts[card] > 1]
        if not repeats:
            raise
        if len(repeats) > _MOST_PLACES_NAMED:
            repeats[_MOST_PLACES_NAMED:] = ["..."]
        raise InvalidInputError(f"{error} ({'; '.join(repeats)})") from None
