"""A loss holds if its set has the start, has no win, and keeps the result of every move."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Position, Word, has, lowest, position, size
    from cardproof.checker.position_set import PositionSet
    from cardproof.checker.proved.card_sets import above, pairs_of, renamed, suit_of, twins
    from cardproof.checker.proved.digging import is_buried
    from cardproof.checker.proved.lookup import in_reach, is_present
    from cardproof.checker.proved.twin_game import (
        chain,
        due,
        has_space,
        is_won,
        joining,
        reserve_top,
        room,
        safe_card,
        talon_card,
        wanted_pair,
    )
    from cardproof.checker.start import Start


def holds(start: Start, known: PositionSet) -> bool:
    waste = start.waste if start.waste < start.dealt_size else start.dealt_size
    here = position(start.tableau, start.founded, start.bottoms, waste)
    return _leads_in(start, known, here, 0) and _are_closed(start, known, 0, known.slots)


def _are_closed(start: Start, known: PositionSet, low: int, high: int) -> bool:
    """Whether each position in the slots from `low` up to `high` is."""
    if high - low > 1:
        middle = low + (high - low) // 2
        return _are_closed(start, known, low, middle) and _are_closed(start, known, middle, high)
    if low >= high or not known.is_used(low):
        return True
    here = position(known.tableau(low), known.founded(low), known.bottoms(low), known.waste(low))
    return known.report(low) and _is_closed(start, known, here)


def _is_closed(start: Start, known: PositionSet, here: Position) -> bool:
    if is_won(start, here.tableau, here.founded):
        return False
    return _keeps_moves(start, known, here) or is_buried(
        start, here.tableau, here.founded, here.waste
    )


def _keeps_moves(start: Start, known: PositionSet, here: Position) -> bool:
    top = reserve_top(start, start.reserve & ~(here.tableau | here.founded))
    placed = here.tableau | twins(here.tableau & start.free) & start.free & ~here.founded
    rising = due(start, here.tableau, here.founded)
    return (
        _keeps_each(start, known, here, top | here.bottoms, False)
        and _keeps_each(start, known, here, rising & (top | placed), True)
        and _keeps_talon(start, known, here, rising, in_reach(start, here, here.waste), 0)
    )


def _keeps_each(start: Start, known: PositionSet, here: Position, cards: Word, up: bool) -> bool:
    if not cards:
        return True
    if not _keeps_move(start, known, here, lowest(cards), up):
        return False
    return _keeps_each(start, known, here, cards & ~lowest(cards), up)


def _keeps_talon(
    start: Start, known: PositionSet, here: Position, rising: Word, places: Word, slot: int
) -> bool:
    """The moves of each card in reach, from that slot of the start's talon on."""
    if slot >= start.dealt_size:
        return True
    card = talon_card(start, slot) & ~(here.tableau | here.founded)
    place = size(start.talon_before(slot) & ~(here.tableau | here.founded))
    if card and has(places, place):
        turned = position(here.tableau, here.founded, here.bottoms, place)
        if not _keeps_move(start, known, turned, card, False):
            return False
        if card & rising and not _keeps_move(start, known, turned, card, True):
            return False
    return _keeps_talon(start, known, here, rising, places, slot + 1)


def _keeps_move(start: Start, known: PositionSet, here: Position, card: Word, up: bool) -> bool:
    """Place a card, or send it up after the cards at hand that go before it."""
    if up:
        before = suit_of(card) & ~(here.founded | card | above(card))
        tableau = renamed(here.tableau, pairs_of(here.tableau & before))
        here = position(tableau, here.founded | before, here.bottoms, here.waste)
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
    return _leads_in(start, known, position(tableau, founded, here.bottoms, here.waste), card)


def _leads_in(start: Start, known: PositionSet, here: Position, moved: Word) -> bool:
    """Whether a position is present, once `moved`'s space is filled and the safe cards are up."""
    tableau, founded, bottoms = here.tableau, here.founded, here.bottoms
    if moved & bottoms:
        filler = reserve_top(start, start.reserve & ~(tableau | founded))
        tableau, bottoms = tableau | filler, bottoms & ~moved | filler
    if not (start.autofill and start.reserve & ~(tableau | founded)):
        bottoms = 0
    safe = safe_card(start, tableau, founded) if start.plays_safe else 0
    if not safe:
        return is_present(start, known, position(tableau, founded, bottoms, here.waste), 0)
    # Either of two free twins could bear the card's name, so the other goes back to the hand.
    tableau &= ~(safe | twins(safe & start.free) & start.free)
    return _leads_in(start, known, position(tableau, founded | safe, bottoms, here.waste), safe)
