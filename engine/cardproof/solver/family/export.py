"""A search's positions as the records of a certificate, which docs/family.md lays out."""

import cython

if not cython.compiled:
    from cardproof.solver.family.digging import FamilyDigger
    from cardproof.solver.family.packing import (
        BUILT,
        DETAILS,
        DIGGING_STATES,
        HIGH,
        LANE,
        LOW,
        RANKS,
        WORDS,
        note_in,
        redeals_made,
        waste_size,
    )
    from cardproof.solver.family.table import FamilyTable
    from cardproof.solver.kernel.intrinsics import number, word


def export(
    table: "FamilyTable", start: int, stop: int, base: int, kind: int, records: memoryview
) -> int:
    """Write the records of some slots, and return the words written."""
    written = number(0)
    for slot in range(start, stop):
        at = WORDS * slot
        if table.words[at + HIGH]:
            for part in range(number(DETAILS)):
                records[written + part] = _by_rank(table.words[at + part], base)
            details = table.words[at + DETAILS]
            sizes = waste_size(details) | redeals_made(details) << 8 | kind << 16
            records[written + DETAILS] = word(sizes)
            written += WORDS
    return written


def list_failures(digger: "FamilyDigger", lost: "FamilyTable", start: int, stop: int) -> int:
    """Dig again from each dropped position in some slots. Returns the slot that it got to."""
    for slot in range(start, stop):
        at = WORDS * slot
        if note_in(lost.words[at + DETAILS]):
            if digger.failures is None or digger.failures.room() < DIGGING_STATES:
                return slot
            built, low, high = lost.words[at + BUILT], lost.words[at + LOW], lost.words[at + HIGH]
            digger.is_buried(built, low, high, lost.words[at + DETAILS])
    return stop


def _by_rank(cards: int, base: int) -> int:
    """The same set, with the cards numbered from the aces up and then by suit."""
    renumbered = word(0)
    for height in range(number(RANKS)):
        lanes = cards >> height
        suits = lanes & 1 | lanes >> LANE - 1 & 2 | lanes >> 2 * LANE - 2 & 4
        suits |= lanes >> 3 * LANE - 3 & 8
        renumbered |= suits << 4 * ((base - 1 + height) % RANKS)
    return renumbered
