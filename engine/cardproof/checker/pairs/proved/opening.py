"""Whether these games suit a table's rules, and a `Start` says what the table does."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, has
    from cardproof.checker.pairs.inputs import Start
    from cardproof.checker.pairs.proved.card_sets import ALL
    from cardproof.checker.table import Table
    from cardproof.checker.validity.places import (
        LAST_CARD,
        RESERVE,
        TALON,
        agree,
        between,
        card_suit,
        is_among_first,
        is_bottom,
        is_built,
        is_foundation,
        is_pile,
        suit_under,
    )
    from cardproof.checker.validity.rules import ALTERNATE, stock_size

_LAST_LEVEL: int = 255  # the proofs speak of every level that a byte can name


def describes(table: Table, start: Start) -> bool:
    return (
        _is_in_scope(table)
        and _has_rules(table, start)
        and _has_sets(table, start)
        and _has_pile_up_to(table, start, RESERVE, table.length(RESERVE))
        and _has_pile_up_to(table, start, TALON, table.length(TALON))
        and _deals_at_each_level(start, table.length(TALON), _LAST_LEVEL)
    )


def _is_in_scope(table: Table) -> bool:
    """Any limit on the passes will do: forgetting it only allows more moves."""
    if table.build != ALTERNATE or table.piles != 4 or (table.draw != 1 and table.draw != 3):
        return False
    return table.reserve_size <= 13 and stock_size(table) <= 34 and not table.take_back


def _has_rules(table: Table, start: Start) -> bool:
    return (
        start.draw == table.draw
        and agree(start.redeals, not table.limits_passes or table.passes != 1)
        and agree(start.autofill, table.autofill)
        and agree(start.build_on_base, table.build_on_base)
        and agree(start.moves_runs, table.any_run_moves)
        and agree(start.moves_tops, table.top_card_moves)
        and agree(start.tableau_to_space, table.tableau_to_space)
        and start.at_most == table.at_most
        and start.waste == table.waste
        and start.reserve == start.reserve_bottom(table.length(RESERVE))
    )


def _card_of(table: Table, member: int) -> int:
    """The table's number for a member of a set."""
    ranks = table.base + member % 13 - (14 if table.base + member % 13 > 13 else 1)
    return ranks + ranks + ranks + ranks + member % 2 + (2 if member >= 26 else 0)


def _has_sets(table: Table, start: Start) -> bool:
    sets = start.tableau | start.founded | start.bottoms | start.across
    return sets & ~ALL == 0 and _has_cards_up_to(table, start, LAST_CARD)


def _has_cards_up_to(table: Table, start: Start, member: int) -> bool:
    return member < 0 or (
        _has_card(table, start, member) and _has_cards_up_to(table, start, member - 1)
    )


def _has_card(table: Table, start: Start, member: int) -> bool:
    card = _card_of(table, member)
    return (
        agree(has(start.tableau, member), is_pile(table.zone(card)))
        and agree(has(start.founded, member), is_foundation(table.zone(card)))
        and agree(has(start.bottoms, member), is_bottom(table, card))
        and agree(has(start.across, member), _lies_across(table, card))
    )


def _lies_across(table: Table, card: int) -> bool:
    return is_built(table, card) and card_suit(card) // 2 != suit_under(table, card) // 2


def _has_pile_up_to(table: Table, start: Start, zone: int, count: int) -> bool:
    """The sets of the reserve's or the talon's first cards, of this size and each smaller."""
    return count < 0 or (
        _has_first(table, start, zone, count) and _has_pile_up_to(table, start, zone, count - 1)
    )


def _has_first(table: Table, start: Start, zone: int, count: int) -> bool:
    cards = start.reserve_bottom(count) if zone == RESERVE else start.talon_before(count)
    return cards & ~ALL == 0 and _are_first_up_to(table, cards, zone, count, LAST_CARD)


def _are_first_up_to(table: Table, cards: Word, zone: int, count: int, member: int) -> bool:
    return member < 0 or (
        agree(has(cards, member), is_among_first(table, zone, count, _card_of(table, member)))
        and _are_first_up_to(table, cards, zone, count, member - 1)
    )


def _deals_at_each_level(start: Start, talon: int, later: int) -> bool:
    """This level and so many after it each deal the talon's first cards, and free the rest."""
    return (
        between(0, start.dealt_size, talon)
        and start.dealt == start.talon_before(start.dealt_size)
        and start.free == start.talon_before(talon) & ~start.dealt
        and (later <= 0 or _deals_at_each_level(start.coarser, talon, later - 1))
    )
