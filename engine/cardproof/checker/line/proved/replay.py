"""A line holds if its notes open with the table, and each move is legal and leads to the next.

Note `time` says where the *entry* for that time begins. An entry has the waste's size, the redeals
made, the card that the next move builds on, and where its *sheet* begins. A sheet has each card's
*place*, 64 * zone + slot, and then the first empty place of each zone. Nothing in the notes is
believed: all of it is checked here.
"""

import cython

if not cython.compiled:
    from cardproof.checker.line.inputs import Line
    from cardproof.checker.table import Table
    from cardproof.checker.validity.invariant import is_valid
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
        is_pile,
    )
    from cardproof.checker.validity.rules import stacks

DEAL: int = 0
REDEAL: int = 1
TO_FOUNDATION: int = 2
TO_TABLEAU: int = 3

# Within an entry, and within a sheet.
WASTE: int = 0
REDEALS: int = 1
UNDER: int = 2
SHEET: int = 3
ENDS: int = 52
_NOWHERE: int = 1000


def accepts(table: Table, line: Line) -> bool:
    """The theorem: if this is true, the moves are legal in turn, and leave `cards_up` up."""
    return (
        is_valid(table)
        and _opens_with(table, line)
        and _are_steps(table, line, 0, line.moves)
        and _count_up(line, noted(line, line.moves, SHEET)) == line.cards_up
    )


def noted(line: Line, time: int, part: int) -> int:
    return line.note(line.note(time) + part)


def end(line: Line, sheet: int, zone: int) -> int:
    return line.note(sheet + ENDS + zone)


def _count_up(line: Line, sheet: int) -> int:
    black = end(line, sheet, 6) % 64 + end(line, sheet, 8) % 64
    return black + end(line, sheet, 7) % 64 + end(line, sheet, 9) % 64


def _opens_with(table: Table, line: Line) -> bool:
    return (
        noted(line, 0, WASTE) == table.waste
        and noted(line, 0, REDEALS) == table.redeals
        and _has_zones(table, line, noted(line, 0, SHEET), LAST_ZONE)
        and _has_cards(table, line, noted(line, 0, SHEET), LAST_CARD)
    )


def _has_zones(table: Table, line: Line, sheet: int, zone: int) -> bool:
    """This zone and each before it."""
    return zone < 0 or (
        _is_place(end(line, sheet, zone), zone, table.length(zone))
        and _has_zones(table, line, sheet, zone - 1)
    )


def _has_cards(table: Table, line: Line, sheet: int, card: int) -> bool:
    """This card and each before it."""
    return card < 0 or (
        _is_place(line.note(sheet + card), table.zone(card), table.slot(card))
        and _has_cards(table, line, sheet, card - 1)
    )


def _is_place(place: int, zone: int, slot: int) -> bool:
    return place >= 0 and place // 64 == zone and place % 64 == slot


def _are_steps(table: Table, line: Line, low: int, high: int) -> bool:
    """Each move from `low` up to `high`. Halving keeps the calls shallow."""
    if high - low > 1:
        middle = low + (high - low) // 2
        return _are_steps(table, line, low, middle) and _are_steps(table, line, middle, high)
    return low >= high or _is_step(table, line, low)


def _is_step(table: Table, line: Line, time: int) -> bool:
    waste, redeals = noted(line, time, WASTE), noted(line, time, REDEALS)
    stock = end(line, noted(line, time, SHEET), TALON) % 64 - waste
    if line.kind(time) == DEAL:
        waste += table.draw if table.draw < stock else stock
        return stock > 0 and _only_turns(line, time, waste, redeals)
    if line.kind(time) == REDEAL:
        if table.limits_passes:
            redeals += 1
            if redeals >= table.passes:
                return False
        return stock == 0 and waste > 0 and _only_turns(line, time, 0, redeals)
    return _may_play(table, line, time) and _is_carried(table, line, time)


def _only_turns(line: Line, time: int, waste: int, redeals: int) -> bool:
    return (
        noted(line, time + 1, SHEET) == noted(line, time, SHEET)
        and noted(line, time + 1, WASTE) == waste
        and noted(line, time + 1, REDEALS) == redeals
    )


def _is_on_top(line: Line, time: int, place: int) -> bool:
    if place // 64 == TALON:
        return place % 64 + 1 == noted(line, time, WASTE)
    return place + 1 == end(line, noted(line, time, SHEET), place // 64)


def _may_play(table: Table, line: Line, time: int) -> bool:
    sheet, card = noted(line, time, SHEET), line.card(time)
    if not between(0, card, LAST_CARD):
        return False
    place = line.note(sheet + card)
    if line.kind(time) == TO_FOUNDATION:
        height = card_rank(card) - table.base + (13 if card_rank(card) < table.base else 0)
        return (
            place // 64 < FIRST_FOUNDATION
            and _is_on_top(line, time, place)
            and height == end(line, sheet, destination(line, time)) % 64
        )
    return (
        line.kind(time) == TO_TABLEAU
        and _may_leave(table, line, time, place)
        and _may_land(table, line, time, place)
    )


def _may_leave(table: Table, line: Line, time: int, place: int) -> bool:
    if place // 64 >= FIRST_FOUNDATION:
        return table.take_back and place % 64 != 0 and _is_on_top(line, time, place)
    if not is_pile(place // 64):
        return between(RESERVE, place // 64, TALON) and _is_on_top(line, time, place)
    if place % 64 == 0 or table.any_run_moves:
        return True
    return table.top_card_moves and _is_on_top(line, time, place)


def _may_land(table: Table, line: Line, time: int, place: int) -> bool:
    sheet, target, under = noted(line, time, SHEET), line.target(time), noted(line, time, UNDER)
    if not between(FIRST_PILE, target, FIRST_PILE + table.piles - 1) or target == place // 64:
        return False
    if end(line, sheet, target) % 64 == 0:
        return not is_pile(place // 64) or (table.tableau_to_space and place % 64 != 0)
    return (
        between(0, under, LAST_CARD)
        and line.note(sheet + under) + 1 == end(line, sheet, target)
        and stacks(table, line.card(time), under)
    )


def destination(line: Line, time: int) -> int:
    if line.kind(time) == TO_FOUNDATION:
        return FIRST_FOUNDATION + card_suit(line.card(time))
    return line.target(time)


def carried(line: Line, sheet: int, place: int) -> int:
    """How many cards move with the one at that place, itself included."""
    zone = place // 64
    return end(line, sheet, zone) - place if zone >= FIRST_PILE and zone < FIRST_FOUNDATION else 1


def filler(table: Table, line: Line, sheet: int, place: int) -> int:
    """The place of the reserve's card that fills a space at that place, if one does."""
    reserve = end(line, sheet, RESERVE)
    if table.autofill and is_pile(place // 64) and place % 64 == 0 and reserve > 0:
        return reserve - 1
    return _NOWHERE


def place_after(place: int, first: int, count: int, landing: int, fills: int) -> int:
    """Where a card goes when `count` cards from `first` on are laid at `landing`."""
    stays = first if place == fills else place
    moves = place - first + landing if place < first + count else place - count
    moves = moves if place >= first else stays  # in steps, which the compiler takes with no branch
    return moves if place < first - first % 64 + 64 else stays


def end_after(line: Line, now: int, zone: int, first: int, target: int, fills: int) -> int:
    count, filled = carried(line, now, first), 0 if fills == _NOWHERE else 1
    if zone == first // 64:
        return end(line, now, zone) - count + filled
    if zone == target:
        return end(line, now, zone) + count
    return end(line, now, zone) - (filled if zone == RESERVE else 0)


def _is_carried(table: Table, line: Line, time: int) -> bool:
    now, later = noted(line, time, SHEET), noted(line, time + 1, SHEET)
    first, target = line.note(now + line.card(time)), destination(line, time)
    count, fills = carried(line, now, first), filler(table, line, now, first)
    waste = noted(line, time, WASTE) - (1 if first // 64 == TALON else 0)
    return (
        noted(line, time + 1, WASTE) == waste
        and noted(line, time + 1, REDEALS) == noted(line, time, REDEALS)
        and _zones_follow(line, now, later, first, target, fills, LAST_ZONE)
        and _cards_follow(line, now, later, first, count, end(line, now, target), fills, LAST_CARD)
    )


def _zones_follow(
    line: Line, now: int, later: int, first: int, target: int, fills: int, zone: int
) -> bool:
    """This zone and each before it."""
    return zone < 0 or (
        end(line, later, zone) == end_after(line, now, zone, first, target, fills)
        and _zones_follow(line, now, later, first, target, fills, zone - 1)
    )


def _cards_follow(
    line: Line, now: int, later: int, first: int, count: int, landing: int, fills: int, card: int
) -> bool:
    """This card and each before it."""
    return card < 0 or (
        line.note(later + card) == place_after(line.note(now + card), first, count, landing, fills)
        and _cards_follow(line, now, later, first, count, landing, fills, card - 1)
    )
