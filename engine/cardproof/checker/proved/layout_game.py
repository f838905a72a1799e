"""What a position of the layout game offers."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word
    from cardproof.checker.proved.card_sets import children, twins


def over(built: Word, across: Word, cards: Word) -> Word:
    """The `built` cards that lie directly on some others."""
    return built & (children(cards) & ~across | twins(children(cards)) & across)


def with_load(built: Word, across: Word, cards: Word) -> Word:
    """Some cards, and the `built` ones that would move with them."""
    load = over(built, across, cards) & ~cards
    return with_load(built, across, cards | load) if load else cards
