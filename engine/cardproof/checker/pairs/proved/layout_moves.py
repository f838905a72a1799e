"""Whether a set keeps the results of one card's moves in the layout game."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, lowest, size
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.intrinsics import Position, position
    from cardproof.checker.pairs.position_set import PositionSet
    from cardproof.checker.pairs.proved.card_sets import (
        PAIRS,
        above,
        pairs_of,
        renamed,
        suit_of,
        twins,
        under,
    )
    from cardproof.checker.pairs.proved.layout_game import (
        fitted,
        laid_across,
        renamed_across,
        with_load,
    )
    from cardproof.checker.pairs.proved.lookup import leads_in


def keeps_layout_move(
    start: Start, known: PositionSet, here: Position, card: Word, up: bool
) -> bool:
    built = here.tableau & ~here.bottoms
    tops = here.tableau & ~under(built, here.across)
    if up:
        return _keeps_rises(start, known, here, card, tops)
    if card & built and not (start.moves_runs or (start.moves_tops and card & tops)):
        return True
    tableau, across = here.tableau | card, here.across & ~card
    if _may_start(start, here, card) and size(here.bottoms) < 4:
        started = position(tableau, here.founded, here.bottoms | card, across, here.waste)
        if not leads_in(start, known, started, 0):
            return False
    # Without a chain, only a pile that goes right round the pairs has a top that its card fits.
    if start.free or pairs_of(here.tableau) == PAIRS:
        tops &= ~with_load(built, here.across, card)
    held = position(tableau, here.founded, here.bottoms, across, here.waste)
    return _keeps_builds(start, known, held, card, card, tops)


def _may_start(start: Start, here: Position, card: Word) -> bool:
    """With free cards, a part may really be going on a pile that is all at hand."""
    if card & here.bottoms:
        return False
    return start.tableau_to_space or start.free != 0 or not card & here.tableau


def _keeps_rises(start: Start, known: PositionSet, here: Position, card: Word, tops: Word) -> bool:
    """A free card goes up from a top that has its own name, and from one that has its twin's."""
    if twins(card & start.free) & start.free & tops and not _keeps_rise(
        start, known, here, card, pairs_of(card)
    ):
        return False
    if not card & tops and card & (here.tableau | start.free):
        return True
    return _keeps_rise(start, known, here, card, 0)


def _keeps_rise(start: Start, known: PositionSet, here: Position, card: Word, pairs: Word) -> bool:
    """Send a card up after the cards at hand that go before it, once `pairs` have swapped names."""
    before = suit_of(card) & ~(here.founded | card | above(card))
    pairs |= pairs_of(here.tableau & before)
    tableau, founded = renamed(here.tableau, pairs) & ~card, here.founded | before | card
    bottoms, across = renamed(here.bottoms, pairs), renamed_across(here.across, pairs)
    return leads_in(start, known, position(tableau, founded, bottoms, across, here.waste), card)


def _keeps_builds(
    start: Start, known: PositionSet, here: Position, card: Word, last: Word, tops: Word
) -> bool:
    """The card's chain has got as far as `last`: put that on a top, or else on one more link."""
    fits = fitted(start, last)
    if not (
        _keeps_build(start, known, here, card, last, tops & fits & PAIRS)
        and _keeps_build(start, known, here, card, last, tops & fits & ~PAIRS)
    ):
        return False
    link = lowest(fits & start.free & ~(here.tableau | here.founded))
    if not link:
        return True
    across = laid_across(here.across, last, link)
    longer = position(here.tableau | link, here.founded, here.bottoms, across, here.waste)
    return _keeps_builds(start, known, longer, card, link, tops)


def _keeps_build(
    start: Start, known: PositionSet, here: Position, card: Word, last: Word, top: Word
) -> bool:
    if not top:
        return True
    across = laid_across(here.across, last, top)
    built_on = position(here.tableau, here.founded, here.bottoms, across, here.waste)
    return leads_in(start, known, built_on, card)
