"""Whether a set keeps the results of one card's moves in the twin game."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, lowest
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.intrinsics import Position, position
    from cardproof.checker.pairs.position_set import PositionSet
    from cardproof.checker.pairs.proved.card_sets import above, pairs_of, renamed, suit_of, twins
    from cardproof.checker.pairs.proved.lookup import leads_in
    from cardproof.checker.pairs.proved.twin_game import (
        chain,
        has_space,
        joining,
        room,
        wanted_pair,
    )


def keeps_twin_move(start: Start, known: PositionSet, here: Position, card: Word, up: bool) -> bool:
    """Place a card, or send it up after the cards at hand that go before it."""
    if up:
        before = suit_of(card) & ~(here.founded | card | above(card))
        tableau = renamed(here.tableau, pairs_of(here.tableau & before))
        here = position(tableau, here.founded | before, here.bottoms, 0, here.waste)
    wanted = wanted_pair(start, card, up)
    if (
        (up and not card & (here.tableau | start.free))
        or wanted & room(start, here.tableau, here.bottoms)
        or has_space(start, here.tableau, here.bottoms)
    ):
        return _keeps_result(start, known, here, card, up, 0)
    hand = start.free & ~(here.tableau | here.founded)
    pairs = (wanted | joining(start, here.tableau, here.bottoms)) & pairs_of(hand)
    return _keeps_chains(start, known, here, card, up, pairs)


def _keeps_chains(
    start: Start, known: PositionSet, here: Position, card: Word, up: bool, pairs: Word
) -> bool:
    """The move after a chain from each of these pairs."""
    if not pairs:
        return True
    hand = start.free & ~(here.tableau | here.founded)
    links = chain(start, hand, room(start, here.tableau, here.bottoms), lowest(pairs))
    if links and not _keeps_result(start, known, here, card, up, links):
        return False
    return _keeps_chains(start, known, here, card, up, pairs & ~lowest(pairs))


def _keeps_result(
    start: Start, known: PositionSet, here: Position, card: Word, up: bool, links: Word
) -> bool:
    tableau, founded = here.tableau | links, here.founded
    if up:
        # A free card that is not placed stands for its twin, which is.
        tableau &= ~(twins(card) if card & start.free & ~tableau else card)
        founded |= card
    else:
        tableau |= card
    return leads_in(start, known, position(tableau, founded, here.bottoms, 0, here.waste), card)
