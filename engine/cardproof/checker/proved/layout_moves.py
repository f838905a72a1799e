"""Whether a set keeps the results of one card's moves in the layout game, with no free cards."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Position, Word, position, size
    from cardproof.checker.position_set import PositionSet
    from cardproof.checker.proved.card_sets import PAIRS, pairs_of, parents, twins, under
    from cardproof.checker.proved.layout_game import with_load
    from cardproof.checker.proved.lookup import leads_in
    from cardproof.checker.proved.twin_game import buildable
    from cardproof.checker.start import Start


def keeps_layout_move(
    start: Start, known: PositionSet, here: Position, card: Word, up: bool
) -> bool:
    built = here.tableau & ~here.bottoms
    covered = under(built, here.across)
    if up:
        tableau, founded = here.tableau & ~card, here.founded | card
        raised = position(tableau, founded, here.bottoms, here.across, here.waste)
        return card & covered != 0 or leads_in(start, known, raised, card)
    if card & built and not (start.moves_runs or (start.moves_tops and not card & covered)):
        return True
    may_start = not card & here.bottoms and (start.tableau_to_space or not card & built)
    if may_start and size(here.bottoms) < 4:
        tableau, bottoms = here.tableau | card, here.bottoms | card
        if not leads_in(
            start, known, position(tableau, here.founded, bottoms, here.across, here.waste), 0
        ):
            return False
    tops = here.tableau & ~covered & buildable(start)
    if pairs_of(here.tableau) == PAIRS:  # or no pile can hold a card's parent above it
        tops &= ~with_load(built, here.across, card)
    return _keeps_build(start, known, here, card, tops & parents(card)) and _keeps_build(
        start, known, here, card, tops & twins(parents(card))
    )


def _keeps_build(start: Start, known: PositionSet, here: Position, card: Word, top: Word) -> bool:
    if not top:
        return True
    across = here.across & ~card if top == parents(card) else here.across | card
    built_on = position(here.tableau | card, here.founded, here.bottoms, across, here.waste)
    return leads_in(start, known, built_on, card)
