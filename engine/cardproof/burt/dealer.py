"""A repeatable source of cards."""

from dataclasses import dataclass
from functools import lru_cache
from hashlib import sha256
from typing import Final

from cardproof.burt.table import Table
from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError, quoted

MAX_SEED: Final = 2**32 - 1


@dataclass(frozen=True, slots=True)
class Dealer:
    """Deals each pack in an order fixed by the seed, whatever the player bets or chooses."""

    seed: int

    def __post_init__(self) -> None:
        if type(self.seed) is not int or not 0 <= self.seed <= MAX_SEED:
            raise InvalidInputError(
                f"a seed is a whole number from 0 to {MAX_SEED}, not {quoted(self.seed)}"
            )

    def next_card(self, table: Table) -> Card:
        """The card on top of that table's pack."""
        return min(table.pack, key=_places(self.seed, table.shuffles).__getitem__)

    def serve(self, table: Table) -> Table:
        """Deal until the table needs no card."""
        while table.needs_card:
            table = table.deal(self.next_card(table))
        return table


@lru_cache(maxsize=16)
def _places(seed: int, shuffles: int) -> dict[Card, bytes]:
    """A hash, because `random.shuffle` may change from one Python to the next."""
    return {card: sha256(f"{seed} {shuffles} {card}".encode()).digest() for card in PACK}
