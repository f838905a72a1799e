"""Whether the result of each move is in the set.

`taken` is `here` with the sizes that it has once the card has left the reserve or the talon.
"""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import has
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.suits.intrinsics import Position, position, with_sizes
    from cardproof.checker.suits.position_set import PositionSet
    from cardproof.checker.suits.proved.cards import (
        EXACT,
        TWINS,
        above,
        alone,
        below,
        colour_of,
        row_of_card,
        suit_of,
    )
    from cardproof.checker.suits.proved.lookup import is_present, keeps_bottoms
    from cardproof.checker.suits.proved.piles import has_room, is_covered, lies_under
    from cardproof.checker.suits.proved.talon import deals_to, next_slot
    from cardproof.checker.suits.proved.twins import pair_has_room

ANY_PILE: int = 52
SPACE: int = 53
FOUNDATION: int = 54


def keeps_moves(start: Start, known: PositionSet, here: Position) -> bool:
    if here.reserve > 0:
        taken = with_sizes(here, here.reserve - 1, here.talon, here.waste, here.redeals)
        if not _keeps_card(start, known, here, taken, start.reserve_card(here.reserve - 1)):
            return False
    return _keeps_tableau(start, known, here, 51) and _keeps_talon(start, known, here, 0, 0)


def _keeps_tableau(start: Start, known: PositionSet, here: Position, card: int) -> bool:
    """The moves of each card up to this one that is in the tableau, or may come back to it."""
    if card < 0:
        return True
    may_move = has(here.tableau, card) or _may_come_back(start, here, card)
    if may_move and not _keeps_card(start, known, here, here, card):
        return False
    return _keeps_tableau(start, known, here, card - 1)


def _may_come_back(start: Start, here: Position, card: int) -> bool:
    if not (start.take_back and has(here.founded & ~start.bases, card)):
        return False
    return not has(here.founded & ~start.bases, above(card))


def _keeps_talon(start: Start, known: PositionSet, here: Position, place: int, slot: int) -> bool:
    """The moves of each card in reach from that place on, with a redeal only if it needs one."""
    if place >= here.talon:
        return True
    slot = next_slot(start, here.tableau | here.founded, slot)
    redeals = redeals_to_reach(start, here, place)
    if redeals < start.passes and deals_to(
        start, here.talon, here.waste, here.redeals, place + 1, redeals
    ):
        taken = with_sizes(here, here.reserve, here.talon - 1, place, redeals)
        if not _keeps_card(start, known, here, taken, start.talon_card(slot)):
            return False
    return _keeps_talon(start, known, here, place + 1, slot + 1)


def redeals_to_reach(start: Start, here: Position, place: int) -> int:
    if deals_to(start, here.talon, here.waste, here.redeals, place + 1, here.redeals):
        return here.redeals
    return here.redeals + 1


def _keeps_card(
    start: Start, known: PositionSet, here: Position, taken: Position, card: int
) -> bool:
    if _may_rise(start, here, card) and not _leads_in(start, known, taken, card, FOUNDATION):
        return False
    if here.kind == EXACT:
        return _keeps_placings(start, known, here, taken, card)
    # Within the tableau, only a bottom that the reserve replaces makes a difference.
    if has(here.tableau, card) and not (
        has(here.bottoms, card) and keeps_bottoms(start, here.kind, here.reserve)
    ):
        return True
    if not _may_end_in(start, here, above(row_of_card(card)), 1 - colour_of(card)):
        return True
    return _leads_in(start, known, taken, card, ANY_PILE)


def _may_rise(start: Start, here: Position, card: int) -> bool:
    if has(here.founded, card) or not (has(start.bases, card) or has(here.founded, below(card))):
        return False
    if not has(here.tableau, card):
        return True
    if here.kind == EXACT:
        return not is_covered(here, card)
    return _may_end_in(start, here, row_of_card(card), colour_of(card))


def _may_end_in(start: Start, here: Position, row: int, colour: int) -> bool:
    if here.kind == TWINS and start.alternates:
        return pair_has_room(start, here, row, colour)
    return has_room(start, here, row)


def _keeps_placings(
    start: Start, known: PositionSet, here: Position, taken: Position, card: int
) -> bool:
    if has(here.tableau & ~here.bottoms, card) and not (
        start.moves_runs or (start.moves_tops and not is_covered(here, card))
    ):
        return True
    if _may_start_a_pile(start, here, card) and not _leads_in(start, known, taken, card, SPACE):
        return False
    row = above(row_of_card(card))
    return (
        _keeps_build(start, known, here, taken, card, row)
        and _keeps_build(start, known, here, taken, card, row + 1)
        and _keeps_build(start, known, here, taken, card, row + 2)
        and _keeps_build(start, known, here, taken, card, row + 3)
    )


def _may_start_a_pile(start: Start, here: Position, card: int) -> bool:
    if here.piles >= start.most_piles or has(here.bottoms, card):
        return False
    return start.tableau_to_space or not has(here.tableau, card)


def _keeps_build(
    start: Start, known: PositionSet, here: Position, taken: Position, card: int, top: int
) -> bool:
    if not (has(here.tableau, top) and _fits(start, card, top)) or is_covered(here, top):
        return True
    return lies_under(here, card, top, 52) or _leads_in(start, known, taken, card, top)


def _fits(start: Start, card: int, top: int) -> bool:
    """For a card one rank under the top."""
    if has(start.bases, top) and not start.build_on_base:
        return False
    if start.follows_suit:
        return suit_of(card) == suit_of(top)
    return not start.alternates or suit_of(card) % 2 != suit_of(top) % 2


def _leads_in(start: Start, known: PositionSet, taken: Position, card: int, target: int) -> bool:
    moved, left = alone(card), 1 if has(taken.bottoms, card) else 0
    fills = left if start.autofill and taken.reserve > 0 else 0
    filler = alone(start.reserve_card(taken.reserve - 1)) if fills == 1 else 0
    risen = moved if target == FOUNDATION else 0
    started = moved if target == SPACE else 0
    suit = suit_of(target) if target < ANY_PILE else 0
    result = position(
        taken.kind,
        (taken.tableau | moved | filler) & ~risen,
        taken.founded & ~moved | risen,
        taken.bottoms & ~moved | filler | started,
        taken.low | moved if suit == 1 or suit == 3 else taken.low & ~moved,
        taken.high | moved if suit >= 2 else taken.high & ~moved,
        taken.piles - left + fills + (1 if target == SPACE else 0),
        taken.up + (1 if target == FOUNDATION else 0) - (1 if has(taken.founded, card) else 0),
        taken.reserve - fills,
        taken.talon,
        taken.waste,
        taken.redeals,
    )
    return is_present(start, known, result, taken.kind)
