"""Whether a `Start` says what a table does."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has
    from cardproof.checker.suits.inputs import Start
    from cardproof.checker.table import Table
    from cardproof.checker.validity.places import (
        LAST_CARD,
        RESERVE,
        TALON,
        agree,
        card_rank,
        cards_up,
        is_among_first,
        is_bottom,
        is_built,
        is_foundation,
        is_pile,
        suit_under,
    )
    from cardproof.checker.validity.rules import ALTERNATE, SAME_SUIT


def describes(table: Table, start: Start) -> bool:
    return (
        _has_rules(table, start)
        and _has_sizes(table, start)
        and _has_cards_up_to(table, start, LAST_CARD)
        and _has_pile_up_to(table, start, RESERVE, table.length(RESERVE))
        and _has_pile_up_to(table, start, TALON, table.length(TALON))
    )


def _has_rules(table: Table, start: Start) -> bool:
    return (
        start.draw == table.draw
        and agree(start.limits_passes, table.limits_passes)
        and start.passes == table.passes
        and start.most_piles == table.piles
        and agree(start.autofill, table.autofill)
        and agree(start.build_on_base, table.build_on_base)
        and agree(start.moves_runs, table.any_run_moves)
        and agree(start.moves_tops, table.top_card_moves)
        and agree(start.tableau_to_space, table.tableau_to_space)
        and agree(start.take_back, table.take_back)
        and agree(start.alternates, table.build == ALTERNATE)
        and agree(start.follows_suit, table.build == SAME_SUIT)
        and start.at_most == table.at_most
    )


def _has_sizes(table: Table, start: Start) -> bool:
    piles = _in_use(table, 2) + _in_use(table, 3) + _in_use(table, 4) + _in_use(table, 5)
    return (
        start.piles == piles
        and start.up == cards_up(table)
        and start.reserve == table.length(RESERVE)
        and start.talon == table.length(TALON)
        and start.waste == table.waste
        and start.redeals == table.redeals
    )


def _in_use(table: Table, zone: int) -> int:
    return 1 if table.length(zone) > 0 else 0


def _has_cards_up_to(table: Table, start: Start, card: int) -> bool:
    return card < 0 or (_has_card(table, start, card) and _has_cards_up_to(table, start, card - 1))


def _has_card(table: Table, start: Start, card: int) -> bool:
    suit = suit_under(table, card) if is_built(table, card) else 0
    return (
        agree(has(start.tableau, card), is_pile(table.zone(card)))
        and agree(has(start.founded, card), is_foundation(table.zone(card)))
        and agree(has(start.bottoms, card), is_bottom(table, card))
        and agree(has(start.low, card), suit % 2 == 1)
        and agree(has(start.high, card), suit >= 2)
        and agree(has(start.bases, card), card_rank(card) == table.base)
    )


def _has_pile_up_to(table: Table, start: Start, zone: int, count: int) -> bool:
    """The sets of the reserve's or the talon's first cards, of this size and each smaller."""
    return count < 0 or (
        _has_first(table, start, zone, count) and _has_pile_up_to(table, start, zone, count - 1)
    )


def _has_first(table: Table, start: Start, zone: int, count: int) -> bool:
    """The set of that many cards, and the card after them if there is one."""
    cards = start.reserve_bottom(count) if zone == RESERVE else start.talon_before(count)
    card = start.reserve_card(count) if zone == RESERVE else start.talon_card(count)
    if count < table.length(zone) and card != table.at(zone, count):
        return False
    return _are_first_up_to(table, cards, zone, count, LAST_CARD)


def _are_first_up_to(table: Table, cards: Word, zone: int, count: int, card: int) -> bool:
    return card < 0 or (
        agree(has(cards, card), is_among_first(table, zone, count, card))
        and _are_first_up_to(table, cards, zone, count, card - 1)
    )
