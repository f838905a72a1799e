"""What a solver may skip. These are no rules of the game: theorems justify each."""

from dataclasses import replace

from cardproof_spec.canfield.cards import SUITS, height, rank, suit
from cardproof_spec.canfield.moves import ToFoundation, is_legal
from cardproof_spec.canfield.rules import Rules, may_redeal, suits_fit
from cardproof_spec.canfield.table import TALON, Place, Table, foundation_of
from cardproof_spec.logic import And, Bool, Either, If, Implies, Int, Not, Or


def dealing_reaches(rules: Rules, talon: Int, waste: Int, slot: Int, redeals: Int = 0) -> Bool:
    """Dealing alone can bring this slot, of a talon and waste of these sizes, to the top."""

    def is_whole_deals(cards: Int) -> Bool:
        return Either(rules.draw == 2, cards % 2 == 0, Or(rules.draw == 1, cards % 3 == 0))

    return Or(
        slot == talon - 1,
        And(slot + 1 >= waste, is_whole_deals(slot + 1 - waste)),
        And(may_redeal(rules, redeals), is_whole_deals(slot + 1)),
    )


def exchanged(zone: Int, one: Int, other: Int) -> Int:
    return If(zone == one, other, If(zone == other, one, zone))


def with_piles_exchanged(table: Table, one: Int, other: Int) -> Table:
    def place(card: Int) -> Place:
        zone, slot = table.place(card)
        return exchanged(zone, one, other), slot

    return replace(
        table,
        length=lambda zone: table.length(exchanged(zone, one, other)),
        at=lambda zone, slot: table.at(exchanged(zone, one, other), slot),
        place=place,
    )


def nothing_needs(rules: Rules, table: Table, card: Int) -> Bool:
    """All cards that could be built on this one are on the foundations, or none can be."""
    steps = height(rank(card), table.base)
    all_are_up = (
        Implies(suits_fit(rules, each, suit(card)), table.length(foundation_of(each)) >= steps)
        for each in SUITS
    )
    return Either(rank(card) == table.base, Not(rules.build_on_base), And(*all_are_up))


def goes_up_from_reserve_or_tableau(rules: Rules, table: Table, card: Int) -> Bool:
    zone, _ = table.place(card)
    return And(zone != TALON, is_legal(rules, table, ToFoundation(card)))


def is_safe(rules: Rules, table: Table, card: Int) -> Bool:
    """The card can go to its foundation at once, and no other move need be tried."""
    return And(
        goes_up_from_reserve_or_tableau(rules, table, card), nothing_needs(rules, table, card)
    )
