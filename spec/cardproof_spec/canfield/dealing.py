"""The opening: the reserve, the base card or cards, one card to each pile, and the stock."""

from collections.abc import Callable

from cardproof_spec.canfield.cards import PACK_SIZE, SUITS, rank, suit
from cardproof_spec.canfield.rules import DEALT, Rules, has_pile
from cardproof_spec.canfield.table import (
    FOUNDATIONS,
    RESERVE,
    TABLEAU,
    TALON,
    Place,
    Table,
    foundation_of,
    is_foundation,
    is_tableau,
)
from cardproof_spec.logic import And, Bool, If, Implies, Int, Or


def base_cards(rules: Rules) -> Int:
    return If(rules.fixed_base == DEALT, 1, len(SUITS))


def stock_size(rules: Rules) -> Int:
    return PACK_SIZE - rules.reserve_size - base_cards(rules) - rules.piles


def is_ready_to_deal(rules: Rules, card_dealt: Callable[[Int], Int]) -> Bool:
    """A fixed base's cards have been taken out, and put after the reserve's in order of suit."""
    bases = [card_dealt(rules.reserve_size + each) for each in SUITS]
    in_place = (
        And(rank(bases[each]) == rules.fixed_base, suit(bases[each]) == each) for each in SUITS
    )
    return Implies(rules.fixed_base != DEALT, And(*in_place))


def opening(rules: Rules, card_dealt: Callable[[Int], Int], turn_of: Callable[[Int], Int]) -> Table:
    """The table dealt from a pack: its card at each turn, from 0, and the inverse of that."""
    is_fixed, first_base = rules.fixed_base != DEALT, rules.reserve_size
    first_of_tableau = first_base + base_cards(rules)
    first_of_stock = first_of_tableau + rules.piles
    base_card = card_dealt(first_base)
    first_started = If(is_fixed, FOUNDATIONS[0], foundation_of(suit(base_card)))

    def length(zone: Int) -> Int:
        is_pile = And(is_tableau(zone), has_pile(rules, zone))
        is_started = Or(zone == first_started, And(is_fixed, is_foundation(zone)))
        elsewhere = If(Or(is_pile, is_started), 1, 0)
        return If(
            zone == RESERVE, rules.reserve_size, If(zone == TALON, stock_size(rules), elsewhere)
        )

    def at(zone: Int, slot: Int) -> Int:
        alone = If(
            is_tableau(zone),
            first_of_tableau + zone - TABLEAU[0],
            first_base + zone - first_started,
        )
        return card_dealt(
            If(zone == RESERVE, slot, If(zone == TALON, first_of_stock + slot, alone))
        )

    def place(card: Int) -> Place:
        turn = turn_of(card)
        alone = If(
            turn < first_of_tableau,
            first_started + turn - first_base,
            TABLEAU[0] + turn - first_of_tableau,
        )
        in_reserve, in_stock = turn < first_base, turn >= first_of_stock
        return (
            If(in_reserve, RESERVE, If(in_stock, TALON, alone)),
            If(in_reserve, turn, If(in_stock, turn - first_of_stock, 0)),
        )

    return Table(base=rank(base_card), waste=0, redeals=0, length=length, at=at, place=place)
