"""The count that a person can keep. `counting` derives it, and a test holds the two together."""

from collections.abc import Iterable
from typing import Final, NamedTuple

from cardproof.burt.transition import total
from cardproof.cards import Card

TAGS: Final = (-1, 0, 0, 1, 0, 0, 1, 1, 1, 0)
"""What a card adds to the count, by its value. A whole pack counts 0."""
DIVISOR: Final = 4


class RunningCount(NamedTuple):
    running: int
    cards_left: int

    @property
    def needed(self) -> int:
        """The least count that calls for a high bet."""
        return -(-self.cards_left // DIVISOR)


def tag_of(card: Card) -> int:
    return TAGS[total((card,))]


def running_count(unseen: Iterable[Card]) -> RunningCount:
    """Of the cards seen since the last shuffle."""
    tags = list(map(tag_of, unseen))
    return RunningCount(-sum(tags), len(tags))
