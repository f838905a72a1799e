"""A loss holds if its first set has the start, and each set is closed and has no win."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has, lowest, size
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.intrinsics import Position, position
    from cardproof.checker.pairs.position_set import PositionSet
    from cardproof.checker.pairs.proved.card_sets import twins
    from cardproof.checker.pairs.proved.digging import is_buried
    from cardproof.checker.pairs.proved.knots import has_knot
    from cardproof.checker.pairs.proved.layout_moves import keeps_layout_move
    from cardproof.checker.pairs.proved.lookahead import is_hopeless
    from cardproof.checker.pairs.proved.lookup import in_reach, leads_in
    from cardproof.checker.pairs.proved.opening import describes
    from cardproof.checker.pairs.proved.twin_game import (
        due,
        is_won,
        reserve_top,
        talon_card,
        unplaceable,
    )
    from cardproof.checker.pairs.proved.twin_moves import keeps_twin_move
    from cardproof.checker.table import Table
    from cardproof.checker.validity.invariant import is_valid

_MOST_SETS: int = 8


def accepts(table: Table, start: Start, known: PositionSet) -> bool:
    """The theorem: if this is true, no play from the table puts up more cards than its bound."""
    return is_valid(table) and describes(table, start) and holds(start, known)


def holds(start: Start, known: PositionSet) -> bool:
    waste = start.waste if start.waste < start.dealt_size else start.dealt_size
    across = 0 if start.forgets_layout else start.across
    here = position(start.tableau, start.founded, start.bottoms, across, waste)
    return leads_in(start, known, here, 0) and _sets_are_closed(start, known, _MOST_SETS)


def _sets_are_closed(start: Start, known: PositionSet, most: int) -> bool:
    """Whether this set and all after it are, and are no more than so many."""
    if most <= 0 or not _are_closed(start, known, 0, known.slots):
        return False
    return not start.looks_ahead or _sets_are_closed(start.coarser, known.coarser, most - 1)


def _are_closed(start: Start, known: PositionSet, low: int, high: int) -> bool:
    """Whether each position in the slots from `low` up to `high` is."""
    if high - low > 1:
        middle = low + (high - low) // 2
        return _are_closed(start, known, low, middle) and _are_closed(start, known, middle, high)
    if low >= high or not known.is_used(low):
        return True
    tableau, founded, bottoms = known.tableau(low), known.founded(low), known.bottoms(low)
    here = position(tableau, founded, bottoms, known.across(low), known.waste(low))
    return known.report(low) and _is_closed(start, known, here)


def _is_closed(start: Start, known: PositionSet, here: Position) -> bool:
    if _is_knotted(start, here):
        return True
    if is_won(start, here.tableau, here.founded):
        return False
    if is_hopeless(start, known, here):
        return True
    return _keeps_moves(start, known, here) or is_buried(
        start, here.tableau, here.founded, here.waste
    )


def _is_knotted(start: Start, here: Position) -> bool:
    """Whether knots are in use, and drop this position."""
    if start.forgets_layout or start.moves_tops or start.moves_runs or start.at_most != 51:
        return False
    return start.finds_knots and has_knot(here, start.free)


def _keeps_moves(start: Start, known: PositionSet, here: Position) -> bool:
    top = reserve_top(start, start.reserve & ~(here.tableau | here.founded))
    placed = here.tableau | twins(here.tableau & start.free) & start.free & ~here.founded
    movers = here.bottoms if start.forgets_layout else here.tableau
    rising = due(start, here.tableau, here.founded)
    stuck, places = _stuck(start, here), in_reach(start, here, here.waste)
    return (
        _keeps_each(start, known, here, (top | movers) & ~stuck, False)
        and _keeps_each(start, known, here, rising & (top | placed), True)
        and _keeps_talon(start, known, here, stuck, rising, places, 0)
    )


def _stuck(start: Start, here: Position) -> Word:
    if start.forgets_layout:
        return unplaceable(start, here.tableau, here.founded, here.bottoms)
    return 0


def _keeps_each(start: Start, known: PositionSet, here: Position, cards: Word, up: bool) -> bool:
    if not cards:
        return True
    if not _keeps_move(start, known, here, lowest(cards), up):
        return False
    return _keeps_each(start, known, here, cards & ~lowest(cards), up)


def _keeps_talon(
    start: Start,
    known: PositionSet,
    here: Position,
    stuck: Word,
    rising: Word,
    places: Word,
    slot: int,
) -> bool:
    """The moves of each card in reach, from that slot of the start's talon on."""
    if slot >= start.dealt_size:
        return True
    card = talon_card(start, slot) & ~(here.tableau | here.founded)
    place = size(start.talon_before(slot) & ~(here.tableau | here.founded))
    if (card & rising or card & ~stuck) and has(places, place):
        turned = position(here.tableau, here.founded, here.bottoms, here.across, place)
        if not _keeps_move(start, known, turned, card, False):
            return False
        if card & rising and not _keeps_move(start, known, turned, card, True):
            return False
    return _keeps_talon(start, known, here, stuck, rising, places, slot + 1)


def _keeps_move(start: Start, known: PositionSet, here: Position, card: Word, up: bool) -> bool:
    """The ways to send a card up, or else to place it."""
    if start.forgets_layout:
        return keeps_twin_move(start, known, here, card, up)
    return keeps_layout_move(start, known, here, card, up)
