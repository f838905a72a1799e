"""A loss holds if its set has the start, has no win, and keeps the result of every move."""

import cython

if not cython.compiled:
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position, position
    from cardproof.checker.suits.position_set import PositionSet
    from cardproof.checker.suits.proved.cards import BURIED, COUNTED, EXACT, TWINS
    from cardproof.checker.suits.proved.digging import is_buried, is_dropped
    from cardproof.checker.suits.proved.lookup import is_present
    from cardproof.checker.suits.proved.moves import keeps_moves
    from cardproof.checker.suits.proved.opening import describes
    from cardproof.checker.table import Table
    from cardproof.checker.validity.invariant import is_valid


def accepts(table: Table, start: Start, known: PositionSet) -> bool:
    """The theorem: if this is true, no play from the table puts up more cards than its bound."""
    return is_valid(table) and describes(table, start) and holds(start, known)


def holds(start: Start, known: PositionSet) -> bool:
    here = position(
        EXACT,
        start.tableau,
        start.founded,
        start.bottoms,
        start.low,
        start.high,
        start.piles,
        start.up,
        start.reserve,
        start.talon,
        start.waste,
        start.redeals,
    )
    if not (is_present(start, known, here, EXACT) or _is_counted(start, known, here)):
        return False
    return _are_closed(start, known, 0, known.slots)


def _are_closed(start: Start, known: PositionSet, low: int, high: int) -> bool:
    """Whether each record in the slots from `low` up to `high` is."""
    if high - low > 1:
        middle = low + (high - low) // 2
        return _are_closed(start, known, low, middle) and _are_closed(start, known, middle, high)
    if low >= high or not known.is_used(low):
        return True
    return known.report(low) and _is_closed(start, known, known.record(low))


def _is_closed(start: Start, known: PositionSet, here: Position) -> bool:
    if here.kind == BURIED:
        return start.at_most >= 51 and is_buried(
            start, known, here.founded, here.low, here.high, here.reserve
        )
    if here.up > start.at_most:
        return False
    if keeps_moves(start, known, here):
        return True
    if here.kind == EXACT:
        return _is_counted(start, known, here)
    return is_dropped(start, known, here)


def _is_counted(start: Start, known: PositionSet, here: Position) -> bool:
    return is_present(start, known, here, COUNTED) or is_present(start, known, here, TWINS)
