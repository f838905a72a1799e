"""A table's positions as the records of a certificate, which docs/certificates.md lays out."""

import cython

if not cython.compiled:
    from cardproof.solver.kernel.intrinsics import bit, number, word
    from cardproof.solver.kernel.packing import (
        BOTTOMS,
        DETAILS,
        FOUNDED,
        POSITION_WORDS,
        SUITS,
        TABLEAU,
        WASTES_PER_SLOT,
        crossed_pairs,
        foundation_height,
    )
    from cardproof.solver.kernel.table import Table

_RECORD_WASTE = 32


def export(table: "Table", start: int, stop: int, records: memoryview) -> int:
    """Write the records of some slots, and return the words written."""
    at = number(0)
    for slot in range(start, stop):
        if not table.is_used(slot):
            continue
        details = table.details_in(slot)
        for half in range(WASTES_PER_SLOT):
            waste = table.waste_in(slot, half)
            if waste >= 0:
                records[at + TABLEAU] = table.tableau_in(slot)
                records[at + FOUNDED] = _founded(details)
                records[at + BOTTOMS] = table.bottoms_in(slot)
                records[at + DETAILS] = crossed_pairs(details) | word(waste) << _RECORD_WASTE
                at += POSITION_WORDS
    return at


def _founded(details: int) -> int:
    founded = word(0)
    for suit in range(number(SUITS)):
        for height in range(foundation_height(details, suit)):
            founded |= bit(height + 13 * ((height + suit) % 2) + 26 * (suit // 2))
    return founded
