"""The opening: 13 cards to the reserve, one to a foundation, four to the tableau, 34 in stock."""

from collections.abc import Callable
from typing import Final

from cardproof_spec.canfield.cards import PACK_SIZE, rank, suit
from cardproof_spec.canfield.table import (
    RESERVE,
    TABLEAU,
    TALON,
    Place,
    Table,
    foundation_of,
    is_tableau,
)
from cardproof_spec.logic import If, Int, Or

RESERVE_SIZE: Final = 13
_FIRST_OF_TABLEAU: Final = RESERVE_SIZE + 1
_FIRST_OF_STOCK: Final = _FIRST_OF_TABLEAU + len(TABLEAU)
STOCK_SIZE: Final = PACK_SIZE - _FIRST_OF_STOCK


def opening(card_dealt: Callable[[Int], Int], turn_of: Callable[[Int], Int]) -> Table:
    """The table dealt from a pack: its card at each turn, from 0, and the inverse of that."""
    base_card = card_dealt(RESERVE_SIZE)
    started = foundation_of(suit(base_card))

    def length(zone: Int) -> Int:
        elsewhere = If(Or(is_tableau(zone), zone == started), 1, 0)
        return If(zone == RESERVE, RESERVE_SIZE, If(zone == TALON, STOCK_SIZE, elsewhere))

    def at(zone: Int, slot: Int) -> Int:
        alone = If(is_tableau(zone), _FIRST_OF_TABLEAU + zone - TABLEAU[0], RESERVE_SIZE)
        return card_dealt(
            If(zone == RESERVE, slot, If(zone == TALON, _FIRST_OF_STOCK + slot, alone))
        )

    def place(card: Int) -> Place:
        turn = turn_of(card)
        alone = If(turn == RESERVE_SIZE, started, TABLEAU[0] + turn - _FIRST_OF_TABLEAU)
        in_reserve, in_stock = turn < RESERVE_SIZE, turn >= _FIRST_OF_STOCK
        return (
            If(in_reserve, RESERVE, If(in_stock, TALON, alone)),
            If(in_reserve, turn, If(in_stock, turn - _FIRST_OF_STOCK, 0)),
        )

    return Table(base=rank(base_card), waste=0, length=length, at=at, place=place)
