"""What a position of the layout game offers."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.proved.card_sets import (
        both_twins,
        children,
        parents,
        renamed,
        twins,
        under,
    )
    from cardproof.checker.pairs.proved.twin_game import buildable


def fitted(start: Start, card: Word) -> Word:
    """The two cards that it can be built on, or none."""
    return (parents(card) | twins(parents(card))) & buildable(start)


def laid_across(across: Word, card: Word, parent: Word) -> Word:
    """The cards that lie across, once one that did not lies on a parent."""
    return across if parent == parents(card) else across | card


def renamed_across(across: Word, pairs: Word) -> Word:
    """The built cards that lie across once some pairs have swapped names, and some unbuilt ones."""
    return renamed(across, pairs) ^ both_twins(pairs ^ children(pairs))


def over(built: Word, across: Word, cards: Word) -> Word:
    """The `built` cards that lie directly on some others."""
    return built & (children(cards) & ~across | twins(children(cards)) & across)


def with_load(built: Word, across: Word, cards: Word) -> Word:
    """Some cards, and the `built` ones that would move with them."""
    load = over(built, across, cards) & ~cards
    return with_load(built, across, cards | load) if load else cards


def stripped_piles(start: Start, tableau: Word, bottoms: Word, across: Word) -> Word:
    """The tableau once no pile has a free card on top, other than as its bottom."""
    built = tableau & ~bottoms
    idle = built & start.free & ~under(built, across)
    return stripped_piles(start, tableau & ~idle, bottoms, across) if idle else tableau
