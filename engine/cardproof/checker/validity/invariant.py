"""A table is valid if its rules and its sizes are, and so is every card and every slot."""

import cython

if not cython.compiled:
    from cardproof.checker.table import Table
    from cardproof.checker.validity.places import (
        FIRST_FOUNDATION,
        FIRST_PILE,
        LAST_CARD,
        LAST_ZONE,
        RESERVE,
        TALON,
        between,
        card_rank,
        card_suit,
        cards_up,
        is_foundation,
        is_pile,
    )
    from cardproof.checker.validity.rules import DEALT, is_supported, stacks, stock_size


def is_valid(table: Table) -> bool:
    return (
        is_supported(table)
        and _sizes_are_valid(table)
        and _are_somewhere(table, LAST_CARD)
        and _zones_are_valid(table, LAST_ZONE)
    )


def _sizes_are_valid(table: Table) -> bool:
    placed = table.length(2) + table.length(3) + table.length(4) + table.length(5)
    return (
        between(1, table.base, 13)
        and (table.fixed_base == DEALT or table.base == table.fixed_base)
        and between(0, table.waste, table.length(TALON))
        and between(0, table.redeals, table.passes - 1)
        and cards_up(table) > 0
        and table.length(RESERVE) + table.length(TALON) + placed + cards_up(table) == 52
    )


def _are_somewhere(table: Table, card: int) -> bool:
    """This card and each before it."""
    return card < 0 or (_is_somewhere(table, card) and _are_somewhere(table, card - 1))


def _is_somewhere(table: Table, card: int) -> bool:
    zone, slot = table.zone(card), table.slot(card)
    if not (between(0, zone, LAST_ZONE) and between(0, slot, table.length(zone) - 1)):
        return False
    return table.at(zone, slot) == card


def _zones_are_valid(table: Table, zone: int) -> bool:
    """This zone and each before it."""
    return zone < 0 or (_zone_is_valid(table, zone) and _zones_are_valid(table, zone - 1))


def _zone_is_valid(table: Table, zone: int) -> bool:
    return _length_is_valid(table, zone) and _slots_are_valid(table, zone, table.length(zone) - 1)


def _length_is_valid(table: Table, zone: int) -> bool:
    length = table.length(zone)
    if zone == RESERVE:
        return between(0, length, table.reserve_size)
    if zone == TALON:
        return between(0, length, stock_size(table))
    if is_foundation(zone):
        return between(0 if table.fixed_base == DEALT else 1, length, 13)
    if zone >= FIRST_PILE + table.piles:
        return length == 0
    return between(1 if table.autofill and table.length(RESERVE) > 0 else 0, length, 52)


def _slots_are_valid(table: Table, zone: int, slot: int) -> bool:
    """This slot and each under it."""
    return slot < 0 or (
        _slot_is_valid(table, zone, slot) and _slots_are_valid(table, zone, slot - 1)
    )


def _slot_is_valid(table: Table, zone: int, slot: int) -> bool:
    card = table.at(zone, slot)
    if not between(0, card, LAST_CARD) or table.zone(card) != zone or table.slot(card) != slot:
        return False
    if is_foundation(zone):
        height = card_rank(card) - table.base + (13 if card_rank(card) < table.base else 0)
        return zone == FIRST_FOUNDATION + card_suit(card) and slot == height
    return not is_pile(zone) or slot == 0 or stacks(table, card, table.at(zone, slot - 1))
