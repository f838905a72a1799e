"""Whether the next set has a position's question, so that it is lost even in a coarser game."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, size
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.intrinsics import Position, position
    from cardproof.checker.pairs.position_set import PositionSet
    from cardproof.checker.pairs.proved.card_sets import (
        both_twins,
        pairs_of,
        parents,
        renamed,
        tally,
    )
    from cardproof.checker.pairs.proved.layout_game import renamed_across, stripped_piles
    from cardproof.checker.pairs.proved.lookup import leads_in


def is_hopeless(start: Start, known: PositionSet, here: Position) -> bool:
    if not start.looks_ahead:
        return False
    return _answers(start.coarser, known.coarser, here, start.dealt_size, start.forgets_layout)


def _answers(
    start: Start, known: PositionSet, here: Position, most_dealt: int, has_no_layout: bool
) -> bool:
    """Whether this set has what a position of a finer game comes to in its own."""
    if start.dealt_size > most_dealt or (has_no_layout and not start.forgets_layout):
        return False
    played = here.tableau | here.founded
    left = size(start.dealt & ~played)
    waste = here.waste if here.waste < left else left
    if start.forgets_layout:
        bottoms = here.bottoms if start.autofill and start.reserve & ~played else 0
        tableau = _asked_tableau(start, here.tableau, here.founded, bottoms)
        return leads_in(start, known, position(tableau, here.founded, bottoms, 0, waste), 0)
    tableau = stripped_piles(start, here.tableau, here.bottoms, here.across)
    pairs = _misnamed(tableau, start.free & ~here.founded)
    tableau, bottoms = renamed(tableau, pairs), renamed(here.bottoms, pairs)
    across = renamed_across(here.across, pairs)
    return leads_in(start, known, position(tableau, here.founded, bottoms, across, waste), 0)


def _asked_tableau(start: Start, tableau: Word, founded: Word, bottoms: Word) -> Word:
    """The fewer the free cards and their names, the more positions ask the same question."""
    kept = _stripped(start, tableau, bottoms)
    return renamed(kept, _misnamed(kept, start.free & ~(founded | bottoms)))


def _misnamed(tableau: Word, unnamed: Word) -> Word:
    """The pairs of `unnamed` twins of which only the second is placed."""
    return (unnamed & tableau) >> 26 & unnamed & ~tableau


def _stripped(start: Start, tableau: Word, bottoms: Word) -> Word:
    """A tableau once its uncovered free cards have gone back to the hand, second twins first."""
    uncovered = pairs_of(tally(tableau) & ~parents(tally(tableau & ~bottoms)))
    idle = tableau & start.free & ~bottoms & both_twins(uncovered)
    return _stripped(start, tableau & ~(idle & ~(idle >> 26)), bottoms) if idle else tableau
