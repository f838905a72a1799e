"""Whether a position is in the set. Each slot that the set suggests is checked, so it may lie."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position
    from cardproof.checker.suits.position_set import PositionSet
    from cardproof.checker.suits.proved.cards import BURIED, EXACT
    from cardproof.checker.suits.proved.talon import deals_to


def keeps_bottoms(start: Start, kind: int, reserve: int) -> bool:
    """The counted game keeps them only while the reserve fills spaces."""
    return kind == EXACT or (start.autofill and reserve > 0)


def is_present(start: Start, known: PositionSet, here: Position, kind: int) -> bool:
    """Whether a record of that kind stands for the position."""
    slot = slot_for(start, known, here, kind)
    if not is_filled(known, slot):
        return False
    found = known.record(slot)
    if found.kind != kind or found.tableau != here.tableau or found.founded != here.founded:
        return False
    if found.up != here.up or found.reserve != here.reserve or found.talon != here.talon:
        return False
    if keeps_bottoms(start, kind, here.reserve) and found.bottoms != here.bottoms:
        return False
    if kind == EXACT and (
        found.low != here.low or found.high != here.high or found.piles != here.piles
    ):
        return False
    return deals_to(start, here.talon, found.waste, found.redeals, here.waste, here.redeals)


def slot_for(start: Start, known: PositionSet, here: Position, kind: int) -> int:
    bottoms = here.bottoms if keeps_bottoms(start, kind, here.reserve) else 0
    low = bottoms | here.low if kind == EXACT else bottoms
    high = here.founded | here.high if kind == EXACT else here.founded
    return known.find(
        kind, here.tableau & ~bottoms, low, high, here.talon, here.waste, here.redeals
    )


def has_buried(
    start: Start, known: PositionSet, founded: Word, waste: Word, stock: Word, reserve: int
) -> bool:
    slot = known.find(BURIED, waste | start.reserve_bottom(reserve), stock, founded, 0, 0, 0)
    if not is_filled(known, slot):
        return False
    found = known.record(slot)
    if found.kind != BURIED or found.founded != founded or found.reserve != reserve:
        return False
    return found.low == waste and found.high == stock


def is_filled(known: PositionSet, slot: int) -> bool:
    return slot >= 0 and slot < known.slots and known.is_used(slot)
