"""A repeatable source of cards."""

from dataclasses import dataclass
from hashlib import sha256
from typing import Final

from cardproof.burt.table import Table
from cardproof.cards import Card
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

        # A hash, because `random.shuffle` may change from one Python to the next.
        def place(card: Card) -> bytes:
            return sha256(f"{self.seed} {table.shuffles} {card}".encode()).digest()

        return min(table.pack, key=place)

    def serve(self, table: Table) -> Table:
        """Deal until the table needs no card."""
        while table.needs_card:
            table = table.deal(self.next_card(table))
        return table
