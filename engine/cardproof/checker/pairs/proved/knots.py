"""Knots: tableau cards that each lie under another of them, or follow one in suit."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word
    from cardproof.checker.pairs.intrinsics import Position
    from cardproof.checker.pairs.proved.card_sets import BASES, above, children, twins, under


def has_knot(here: Position, free: Word) -> bool:
    """Whether a layout has one, whichever of two `free` twins turns out to be which."""
    built = here.tableau & ~here.bottoms
    if not built & children(BASES):
        return False  # with nothing built on a base card, ranks only fall
    unnamed = free & ~here.founded
    return _knot(here.tableau, built, here.across, unnamed & twins(unnamed)) != 0


def _knot(cards: Word, built: Word, across: Word, unnamed: Word) -> Word:
    """The largest among these cards. An `unnamed` card must do under either name."""
    blocked = above(_by_both_names(cards, unnamed))
    loose = cards & ~(_by_both_names(blocked, unnamed) | under(cards & built, across))
    return _knot(cards & ~loose, built, across, unnamed) if loose else cards


def _by_both_names(cards: Word, unnamed: Word) -> Word:
    return cards & ~(unnamed & ~twins(cards))
