"""What a position of the twin game offers. `bottoms` is empty once they are forgotten."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, first, lowest, size
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.proved.card_sets import (
        ALL,
        BASES,
        PAIRS,
        both_twins,
        carried,
        children,
        next_up,
        pairs_of,
        parents,
        tally,
        twins,
    )

_EVERY_THIRD: Word = 0x924924924


def buildable(start: Start) -> Word:
    return ALL if start.build_on_base else ALL & ~BASES


def reserve_top(start: Start, waiting: Word) -> Word:
    """The top of the cards that are still `waiting` in the reserve, or the empty set."""
    return start.reserve_bottom(size(waiting)) & ~start.reserve_bottom(size(waiting) - 1)


def talon_card(start: Start, slot: int) -> Word:
    return start.talon_before(slot + 1) & ~start.talon_before(slot)


def reach(start: Start, cards: int, waste: int) -> Word:
    """The places in a talon of that many cards which dealing can bring to the top of the waste."""
    places = _in_step(start, waste) & ~first(waste - 1) | first(cards) & ~first(cards - 1)
    if start.redeals:
        places |= _in_step(start, 0)
    return places & first(cards)


def _in_step(start: Start, waste: int) -> Word:
    """The places that are a whole number of deals from the top of the waste."""
    if start.draw == 1:
        return ALL
    if waste % 3 == 1:
        return _EVERY_THIRD >> 2
    return _EVERY_THIRD >> 1 if waste % 3 == 2 else _EVERY_THIRD


def pile_starts(start: Start, tableau: Word) -> Word:
    """A tally of the cards for which there are too few parents: each needs a pile of its own."""
    return tally(tableau) & ~children(tally(tableau & buildable(start)))


def has_space(start: Start, tableau: Word, bottoms: Word) -> bool:
    return bottoms == 0 and size(pile_starts(start, tableau)) < 4


def room(start: Start, tableau: Word, bottoms: Word) -> Word:
    """The pairs that have an uncovered card."""
    if bottoms:
        return pairs_of(tally(tableau) & ~parents(tally(tableau & ~bottoms)))
    return pairs_of(tally(tableau) & ~(parents(tally(tableau)) & buildable(start)))


def wanted_pair(start: Start, card: Word, goes_up: bool) -> Word:
    """The pair that needs room for a card to be placed, or to go up from the tableau."""
    return pairs_of(card) if goes_up else parents(pairs_of(card)) & buildable(start)


def joining(start: Start, tableau: Word, bottoms: Word) -> Word:
    """The pairs from which a chain could save a pile."""
    return 0 if bottoms else parents(pairs_of(pile_starts(start, tableau))) & buildable(start)


def unplaceable(start: Start, tableau: Word, founded: Word, bottoms: Word) -> Word:
    """Cards that have no space, no parent with room, and no card at hand to start a chain."""
    at_hand = pairs_of(start.free & ~(tableau | founded))
    if has_space(start, tableau, bottoms) or joining(start, tableau, bottoms) & at_hand:
        return 0
    wanted = (room(start, tableau, bottoms) | at_hand) & buildable(start)
    return ALL & ~both_twins(children(wanted))


def chain(start: Start, hand: Word, with_room: Word, pair: Word) -> Word:
    """Cards at hand that lead from a pair without room up to one with room, or the empty set."""
    pairs = (pair | carried(PAIRS & ~with_room, pair)) & ~with_room
    if not with_room or pairs & ~(pairs_of(hand) & children(buildable(start))):
        return 0
    return hand & pairs | both_twins(pairs & ~hand) & hand


def in_hand(start: Start, tableau: Word, founded: Word) -> Word:
    """The free cards that may be taken as unplaced, since free twins stand in for each other."""
    free = start.free & ~founded
    return free & ~tableau | free & twins(free & ~tableau)


def risen(founded: Word, hand: Word) -> Word:
    """The foundations once every card at hand that can go up has done so."""
    rising = next_up(founded) & hand
    return risen(founded | rising, hand) if rising else founded


def safe_card(start: Start, tableau: Word, founded: Word) -> Word:
    """A card that can go up and that nothing will be built on, or the empty set."""
    rising, gone = next_up(founded), founded
    if start.plays_wider:
        # Children in the tableau or the hand go up first. A suit has one next card, so no line of
        # children that wait elsewhere is longer than two.
        waiting = rising & ~(tableau | start.free)
        gone |= waiting & _unwanted(start, founded | waiting & _unwanted(start, founded))
    top = reserve_top(start, start.reserve & ~(tableau | founded))
    return lowest(rising & _unwanted(start, gone) & (tableau | top | start.free))


def _unwanted(start: Start, gone: Word) -> Word:
    """The cards on which only these could be built."""
    return parents(both_twins(gone & gone >> 26)) & ~BASES | BASES & ~buildable(start)


def due(start: Start, tableau: Word, founded: Word) -> Word:
    """The cards for which all that their foundation lacks can come from the hand."""
    highest = risen(founded, in_hand(start, tableau, founded))
    return highest & ~founded | next_up(highest)


def is_won(start: Start, tableau: Word, founded: Word) -> bool:
    """Whether a position counts as doing better than the certificate allows."""
    if start.stops_at_empty_reserve and start.at_most == 51:
        return start.reserve & ~(tableau | founded) == 0
    return size(risen(founded, in_hand(start, tableau, founded))) > start.at_most
