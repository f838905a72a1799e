"""Writes the notes on a line that `proved/replay.py` lays out. A mistake here can only fail it."""

from array import array

import cython

if not cython.compiled:
    from cardproof.checker.line.inputs import Line
    from cardproof.checker.line.proved.replay import (
        DEAL,
        ENDS,
        REDEAL,
        REDEALS,
        SHEET,
        UNDER,
        WASTE,
        carried,
        destination,
        end,
        end_after,
        filler,
    )
    from cardproof.checker.table import Table

_ENTRY_SIZE, _SHEET_SIZE = 4, 62


def write_notes(table: "Table", line: "Line") -> None:
    times, sheets = line.moves + 1, 1
    for time in range(line.moves):
        sheets += line.kind(time) > REDEAL
    sheet = times * (1 + _ENTRY_SIZE)
    line.notes = notes = array("i", bytes(4 * (sheet + _SHEET_SIZE * sheets)))
    for card in range(ENDS):
        notes[sheet + card] = 64 * table.zone(card) + table.slot(card)
    for zone in range(_SHEET_SIZE - ENDS):
        notes[sheet + ENDS + zone] = 64 * zone + table.length(zone)
    waste, redeals = table.waste, table.redeals
    for time in range(times):
        notes[time] = entry = times + _ENTRY_SIZE * time
        notes[entry + WASTE], notes[entry + REDEALS], notes[entry + SHEET] = waste, redeals, sheet
        if line.kind(time) == DEAL:  # as it is past the last move
            waste = min(waste + table.draw, end(line, sheet, 1) % 64)
        elif line.kind(time) == REDEAL:
            waste, redeals = 0, redeals + table.limits_passes
        else:
            waste -= notes[sheet + line.card(time)] // 64 == 1
            notes[entry + UNDER] = _write_next_sheet(table, line, time, sheet)
            sheet += _SHEET_SIZE


def _write_next_sheet(table: "Table", line: "Line", time: int, now: int) -> int:
    """Returns the card that the move builds on."""
    first, target, under = line.note(now + line.card(time)), destination(line, time), 0
    count, landing = carried(line, now, first), end(line, now, target)
    fills, later = filler(table, line, now, first), now + _SHEET_SIZE
    zone_end = first - first % 64 + 64
    for card in range(52):  # with no branch, so that the compiler can take many cards at once
        place = line.notes[now + card]
        under += card * (place + 1 == landing)
        is_carried = (place >= first) & (place < first + count)
        closes_up = (place >= first + count) & (place < zone_end)
        moved = is_carried * (landing - first) - closes_up * count
        line.notes[later + card] = place + moved + (place == fills) * (first - fills)
    for zone in range(_SHEET_SIZE - ENDS):
        line.notes[later + ENDS + zone] = end_after(line, now, zone, first, target, fills)
    return under
