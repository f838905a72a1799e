"""Whether the next set has a position's question, so that it is lost even in a coarser game."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Position, Word, position, size
    from cardproof.checker.position_set import PositionSet
    from cardproof.checker.proved.card_sets import both_twins, pairs_of, parents, renamed, tally
    from cardproof.checker.proved.lookup import leads_in
    from cardproof.checker.start import Start


def is_hopeless(start: Start, known: PositionSet, here: Position) -> bool:
    return start.looks_ahead and _answers(start.coarser, known.coarser, here, start.dealt_size)


def _answers(start: Start, known: PositionSet, here: Position, most_dealt: int) -> bool:
    """Whether this set has what a position of a finer game comes to in its own."""
    if not start.forgets_layout or start.dealt_size > most_dealt:
        return False
    played = here.tableau | here.founded
    bottoms = here.bottoms if start.autofill and start.reserve & ~played else 0
    tableau = _asked_tableau(start, here.tableau, here.founded, bottoms)
    left = size(start.dealt & ~played)
    waste = here.waste if here.waste < left else left
    return leads_in(start, known, position(tableau, here.founded, bottoms, 0, waste), 0)


def _asked_tableau(start: Start, tableau: Word, founded: Word, bottoms: Word) -> Word:
    """The fewer the free cards and their names, the more positions ask the same question."""
    kept, unnamed = _stripped(start, tableau, bottoms), start.free & ~(founded | bottoms)
    return renamed(kept, (unnamed & kept) >> 26 & unnamed & ~kept)


def _stripped(start: Start, tableau: Word, bottoms: Word) -> Word:
    """A tableau once its uncovered free cards have gone back to the hand, second twins first."""
    uncovered = pairs_of(tally(tableau) & ~parents(tally(tableau & ~bottoms)))
    idle = tableau & start.free & ~bottoms & both_twins(uncovered)
    return _stripped(start, tableau & ~(idle & ~(idle >> 26)), bottoms) if idle else tableau
