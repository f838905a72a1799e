"""Cards, and where a table has them."""

import cython

if not cython.compiled:
    from cardproof.checker.table import Table

RESERVE: int = 0
TALON: int = 1
FIRST_PILE: int = 2
FIRST_FOUNDATION: int = 6
LAST_ZONE: int = 9
LAST_CARD: int = 51


def between(low: int, number: int, high: int) -> bool:
    return low <= number and number <= high


def agree(one: bool, other: bool) -> bool:
    return (one and other) or not (one or other)


def card_rank(card: int) -> int:
    return card // 4 + 1


def card_suit(card: int) -> int:
    return card % 4


def is_pile(zone: int) -> bool:
    return between(FIRST_PILE, zone, FIRST_FOUNDATION - 1)


def is_foundation(zone: int) -> bool:
    return between(FIRST_FOUNDATION, zone, LAST_ZONE)


def is_bottom(table: Table, card: int) -> bool:
    return is_pile(table.zone(card)) and table.slot(card) == 0


def is_built(table: Table, card: int) -> bool:
    return is_pile(table.zone(card)) and table.slot(card) > 0


def suit_under(table: Table, card: int) -> int:
    """That of the card on which a built card lies."""
    return card_suit(table.at(table.zone(card), table.slot(card) - 1))


def is_among_first(table: Table, zone: int, count: int, card: int) -> bool:
    return table.zone(card) == zone and table.slot(card) < count


def cards_up(table: Table) -> int:
    return table.length(6) + table.length(7) + table.length(8) + table.length(9)
