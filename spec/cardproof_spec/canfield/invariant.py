"""A table is valid if its sizes are, and so is every card and every slot."""

from cardproof_spec.canfield.cards import (
    PACK_SIZE,
    SUIT_SIZE,
    height,
    is_card,
    is_rank,
    rank,
    suit,
)
from cardproof_spec.canfield.dealing import stock_size
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.rules import DEALT, Rules, has_pile, stacks
from cardproof_spec.canfield.table import (
    FOUNDATIONS,
    RESERVE,
    TABLEAU,
    TALON,
    ZONES,
    Table,
    foundation_of,
    is_foundation,
    is_tableau,
)
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Or


def sizes_are_valid(rules: Rules, table: Table) -> Bool:
    return And(
        is_rank(table.base),
        sum(table.length(zone) for zone in ZONES) == PACK_SIZE,
        Between(0, table.length(RESERVE), rules.reserve_size),
        Between(0, table.length(TALON), stock_size(rules)),
        Between(0, table.waste, table.length(TALON)),
        *(table.length(zone) >= 0 for zone in TABLEAU),
        *(Between(0, table.length(zone), SUIT_SIZE) for zone in FOUNDATIONS),
        foundation_cards(table) > 0,
        Implies(
            And(rules.autofill, table.length(RESERVE) > 0),
            And(*(Implies(has_pile(rules, zone), table.length(zone) > 0) for zone in TABLEAU)),
        ),
        *(Or(has_pile(rules, zone), table.length(zone) == 0) for zone in TABLEAU),
        Between(0, table.redeals, rules.passes - 1),
        Implies(
            rules.fixed_base != DEALT,
            And(table.base == rules.fixed_base, *(table.length(zone) > 0 for zone in FOUNDATIONS)),
        ),
    )


def card_is_somewhere(table: Table, card: Int) -> Bool:
    place = table.place(card)
    return Implies(is_card(card), And(table.is_filled(*place), table.at(*place) == card))


def slot_holds_its_own_card(table: Table, zone: Int, slot: Int) -> Bool:
    """So no card is in two slots."""
    card = table.at(zone, slot)
    its_zone, its_slot = table.place(card)
    return Implies(
        table.is_filled(zone, slot), And(is_card(card), its_zone == zone, its_slot == slot)
    )


def slot_continues_a_run(rules: Rules, table: Table, zone: Int, slot: Int) -> Bool:
    return Implies(
        And(is_tableau(zone), table.is_filled(zone, slot), slot > 0),
        stacks(rules, table.base, table.at(zone, slot), table.at(zone, slot - 1)),
    )


def slot_continues_a_foundation(table: Table, zone: Int, slot: Int) -> Bool:
    card = table.at(zone, slot)
    return Implies(
        And(is_foundation(zone), table.is_filled(zone, slot)),
        And(foundation_of(suit(card)) == zone, height(rank(card), table.base) == slot),
    )


def slot_is_valid(rules: Rules, table: Table, zone: Int, slot: Int) -> Bool:
    return And(
        slot_holds_its_own_card(table, zone, slot),
        slot_continues_a_run(rules, table, zone, slot),
        slot_continues_a_foundation(table, zone, slot),
    )
