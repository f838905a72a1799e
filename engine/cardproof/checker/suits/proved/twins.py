"""Counting by rank and colour, where piles build in alternate colours."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position
    from cardproof.checker.suits.proved.cards import above, below, in_pair
    from cardproof.checker.suits.proved.lookup import keeps_bottoms


def pair_has_room(start: Start, here: Position, row: int, colour: int) -> bool:
    """Whether a pile may end in this rank and colour, or there may be a space."""
    held = in_pair(here.tableau, row, colour)
    if keeps_bottoms(start, here.kind, here.reserve):
        return held > in_pair(here.tableau & ~here.bottoms, below(row), 1 - colour)
    if held > in_pair(here.tableau, below(row), 1 - colour):
        return True
    return _piles_by_colour(here.tableau, 48) < start.most_piles


def _piles_by_colour(cards: Word, row: int) -> int:
    """How many piles must start at this rank or a lower one."""
    if row < 0:
        return 0
    return _orphans(cards, row, 0) + _orphans(cards, row, 1) + _piles_by_colour(cards, row - 4)


def _orphans(cards: Word, row: int, colour: int) -> int:
    """The cards of a rank and colour that have no parent left."""
    surplus = in_pair(cards, row, colour) - in_pair(cards, above(row), 1 - colour)
    return surplus if surplus > 0 else 0
