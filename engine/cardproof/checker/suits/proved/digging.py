"""In the last pass: positions from which the waste and the reserve cannot both be played.

A buried record has some cards that are up, the cards at the bottom of the waste, those that may
still be in the stock, and the reserve's size.
"""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position
    from cardproof.checker.suits.position_set import PositionSet
    from cardproof.checker.suits.proved.cards import above, alone, higher, row_of_card
    from cardproof.checker.suits.proved.lookup import has_buried
    from cardproof.checker.suits.proved.piles import NO_ROW, fewest_piles
    from cardproof.checker.suits.proved.talon import last_slot, slot_after


def is_dropped(start: Start, known: PositionSet, here: Position) -> bool:
    """Whether a buried record stands for a position. Digging counts on cards that stay up."""
    if start.take_back or not start.limits_passes or here.redeals + 1 < start.passes:
        return False
    played = here.tableau | here.founded
    talon = start.talon_before(start.talon) & ~played
    count = here.waste if here.waste < here.talon else here.talon
    dealt = start.talon_before(slot_after(start, played, count))
    return has_buried(start, known, here.founded, talon & dealt, talon & ~dealt, here.reserve)


def is_buried(
    start: Start, known: PositionSet, founded: Word, waste: Word, stock: Word, reserve: int
) -> bool:
    """Whether a card is left to dig out, and each step leads to another buried record."""
    top = last_slot(start, waste, start.talon - 1)
    if top >= 0 and not _keeps_waste(start, known, founded, waste, stock, reserve, top, 0):
        return False
    if reserve <= 0:
        return top >= 0
    hidden = waste | start.reserve_bottom(reserve)
    if not _can_play(start, start.reserve_card(reserve - 1), founded, hidden, stock):
        return True
    return has_buried(start, known, founded, waste, stock, reserve - 1)


def _keeps_waste(
    start: Start,
    known: PositionSet,
    founded: Word,
    waste: Word,
    stock: Word,
    reserve: int,
    top: int,
    slot: int,
) -> bool:
    """The waste's top is played with the stock from `slot` on undealt, or else with less."""
    card, left = start.talon_card(top), stock & ~start.talon_before(slot)
    if slot >= start.talon or has(stock, start.talon_card(slot)):
        if _can_play(start, card, founded, waste | start.reserve_bottom(reserve) | left, 0):
            return has_buried(start, known, founded, waste & ~alone(card), left, reserve)
        if slot >= start.talon:
            return True
    return _keeps_waste(start, known, founded, waste, stock, reserve, top, slot + 1)


def _can_play(start: Start, card: int, founded: Word, hidden: Word, unsure: Word) -> bool:
    """Whether a hidden card has somewhere to go. The unsure cards may be anywhere."""
    blocked = higher(start, hidden, 12)
    barred, needed = hidden | founded, blocked & ~(hidden | unsure)
    piles = fewest_piles(barred, needed, NO_ROW)
    if piles != start.most_piles or not has(blocked, card):
        return piles <= start.most_piles
    return fewest_piles(barred, needed, above(row_of_card(card))) <= start.most_piles
