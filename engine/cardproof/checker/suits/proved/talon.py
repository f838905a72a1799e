"""Dealing, and the places of the talon's cards. A `slot` is a place in the start's talon."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has
    from cardproof.checker.suits.inputs import Start


def deals_to(
    start: Start, talon: int, waste: int, redeals: int, later_waste: int, later_redeals: int
) -> bool:
    """Whether the later sizes have no card in reach that the earlier ones lack."""
    if later_redeals < redeals:
        return False
    if later_waste == talon or _is_whole(start, later_waste - waste):
        return True
    return (later_redeals > redeals or not start.limits_passes) and _is_whole(start, later_waste)


def _is_whole(start: Start, cards: int) -> bool:
    if start.draw == 2:
        return cards >= 0 and cards % 2 == 0
    return cards >= 0 and (start.draw == 1 or cards % 3 == 0)


def next_slot(start: Start, played: Word, slot: int) -> int:
    """The first slot from this one on whose card is still in the talon."""
    if slot >= start.talon or not has(played, start.talon_card(slot)):
        return slot
    return next_slot(start, played, slot + 1)


def slot_after(start: Start, played: Word, count: int) -> int:
    """The slot after that many of the talon's cards."""
    if count <= 0:
        return 0
    return next_slot(start, played, slot_after(start, played, count - 1)) + 1


def last_slot(start: Start, cards: Word, slot: int) -> int:
    """The last slot up to this one that has one of the cards. It is negative if none has."""
    if slot < 0 or has(cards, start.talon_card(slot)):
        return slot
    return last_slot(start, cards, slot - 1)
