"""Every table in every game is valid: the deal starts it so, and each move keeps it so."""

from cardproof_proofs.canfield import any_play, dealt
from cardproof_proofs.canfield.symbols import ANY_RULES, has_move, is_in_play, table
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import prove
from cardproof_proofs.symbolic.facts import prove_each
from cardproof_proofs.theorems.canfield.any_plays import (
    always_valid,
    every_table_of_a_play_is_valid,
)
from cardproof_spec.canfield import invariant
from cardproof_spec.logic import And, Bool, Implies, Int


@derived
def the_deal_is_valid(card: Int, zone: Int, slot: Int) -> Fact:
    """Any order of the 52 cards deals a table that satisfies the whole invariant."""
    return prove_each(True, any_play.validity(table(0), card, zone, slot), dealt.facts_about)


@derived
def every_position_reachable_from_a_deal_is_valid(
    time: Int, card: Int, zone: Int, slot: Int
) -> Fact:
    """From any deal, every table that legal moves reach satisfies the whole invariant."""
    is_valid = And(*any_play.validity(table(time), card, zone, slot))
    always = always_valid(the_deal_is_valid(card, zone, slot), time, card, zone, slot)
    return prove(Implies(is_in_play(time), is_valid), [always])


def _after_any_move(time: Int, part: Bool, card: Int = 0, zone: Int = 0, slot: Int = 0) -> Fact:
    valid = every_table_of_a_play_is_valid(time + 1, card, zone, slot)
    return prove(Implies(has_move(time), part), [valid])


@derived
def moves_keep_sizes_valid(time: Int) -> Fact:
    """After any move the piles hold 52 cards, none is overfull, no space awaits filling, an unused
    pile is empty, and the redeals are within the limit.
    """
    return _after_any_move(time, invariant.sizes_are_valid(ANY_RULES, table(time + 1)))


@derived
def moves_keep_each_card_in_one_place(time: Int, card: Int, zone: Int, slot: Int) -> Fact:
    """After any move each card is in exactly one place."""
    none_is_lost = invariant.card_is_somewhere(table(time + 1), card)
    none_is_doubled = invariant.slot_holds_its_own_card(table(time + 1), zone, slot)
    return _after_any_move(time, And(none_is_lost, none_is_doubled), card, zone, slot)


@derived
def moves_keep_piles_in_runs(time: Int, zone: Int, slot: Int) -> Fact:
    """After any move each tableau pile descends in the suits that the rules allow."""
    part = invariant.slot_continues_a_run(ANY_RULES, table(time + 1), zone, slot)
    return _after_any_move(time, part, zone=zone, slot=slot)


@derived
def moves_keep_foundations_unbroken(time: Int, zone: Int, slot: Int) -> Fact:
    """After any move each foundation is one suit, unbroken from the base."""
    part = invariant.slot_continues_a_foundation(table(time + 1), zone, slot)
    return _after_any_move(time, part, zone=zone, slot=slot)
