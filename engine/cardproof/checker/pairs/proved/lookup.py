"""Whether a position is in the set. Each slot that the set suggests is checked, so it may lie."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, size
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.intrinsics import Position, position
    from cardproof.checker.pairs.position_set import PositionSet
    from cardproof.checker.pairs.proved.card_sets import twins
    from cardproof.checker.pairs.proved.twin_game import reach, reserve_top, safe_card

_WASTE_SIZES: int = 35


def leads_in(start: Start, known: PositionSet, here: Position, moved: Word) -> bool:
    """Whether a position is present, once `moved`'s space is filled and the safe cards are up."""
    tableau, founded, bottoms = here.tableau, here.founded, here.bottoms & ~moved
    if moved & here.bottoms and start.autofill:
        filler = reserve_top(start, start.reserve & ~(tableau | founded))
        tableau, bottoms = tableau | filler, bottoms | filler
    if start.forgets_layout and not (start.autofill and start.reserve & ~(tableau | founded)):
        bottoms = 0
    across = here.across & tableau & ~bottoms
    safe = safe_card(start, tableau, founded) if start.plays_safe else 0
    if not safe:
        return is_present(start, known, position(tableau, founded, bottoms, across, here.waste))
    # Either of two free twins could bear the card's name, so the other goes back to the hand.
    twin = twins(safe & start.free) & start.free
    tableau, bottoms = tableau & ~(safe | twin), bottoms & ~twin
    return leads_in(
        start, known, position(tableau, founded | safe, bottoms, across, here.waste), safe
    )


def is_present(start: Start, known: PositionSet, here: Position) -> bool:
    """The same cards are there, with waste sizes that between them have all its cards in reach."""
    wanted = in_reach(start, here, here.waste)
    slot = known.find(here.tableau, here.founded, here.bottoms, here.across)
    return _reaches(start, known, here, wanted, slot, _WASTE_SIZES)


def in_reach(start: Start, here: Position, waste: int) -> Word:
    return reach(start, size(start.dealt & ~(here.tableau | here.founded)), waste)


def _reaches(
    start: Start, known: PositionSet, here: Position, missing: Word, slot: int, tries: int
) -> bool:
    if tries <= 0 or not has_cards(known, slot, here):
        return False
    places = in_reach(start, here, known.waste(slot))
    if start.uses_reach or places == missing:
        missing &= ~places
        if not missing:
            return True
    return _reaches(start, known, here, missing, known.next_alike(slot), tries - 1)


def has_cards(known: PositionSet, slot: int, here: Position) -> bool:
    return (
        slot >= 0
        and slot < known.slots
        and known.is_used(slot)
        and known.tableau(slot) == here.tableau
        and known.founded(slot) == here.founded
        and known.bottoms(slot) == here.bottoms
        and known.across(slot) == here.across
    )
