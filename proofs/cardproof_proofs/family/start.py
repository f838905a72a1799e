"""The theorem's one assumption about the checker: its `Start` describes the play's first table."""

from functools import cache
from typing import Final

import z3

from cardproof import canfield
from cardproof.cards import PACK
from cardproof.checker.family.start import Start
from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.any_play import BASE, SLOT, ZONE
from cardproof_proofs.canfield.unknowns import ANY_RULES
from cardproof_proofs.family.code import START
from cardproof_proofs.family.tables import card_under, is_bottom, is_built, is_placed, is_up, piles
from cardproof_proofs.kernel import Fact, assume, give_example
from cardproof_proofs.loss.machine import INT
from cardproof_proofs.tactics import Word, lemma
from cardproof_spec.canfield.cards import PACK_SIZE, SPADES, is_red, rank, suit
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.rules import ALTERNATE, SAME_SUIT
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Or, Pick

FIRST: Final = any_play.table(0)


def has_bit(cards: Word, card: Int) -> Bool:
    """Membership without a defined function, which an assumption may not use."""
    return Or(*(And(card == at, z3.Extract(at, at, cards) == 1) for at in range(PACK_SIZE)))


def _assumed(formula: Bool) -> Fact:
    _give_the_example()
    return assume("The checker's `Start` has the rules and the first table.", formula)


@lemma
def has_the_rules() -> Fact:
    return _assumed(
        And(
            START.draw == ANY_RULES.draw,
            START.limits_passes == ANY_RULES.limits_passes,
            START.passes == ANY_RULES.passes,
            START.most_piles == ANY_RULES.piles,
            START.autofill == ANY_RULES.autofill,
            START.build_on_base == ANY_RULES.build_on_base,
            START.moves_runs == ANY_RULES.any_run_moves,
            START.moves_tops == ANY_RULES.top_card_moves,
            START.tableau_to_space == ANY_RULES.tableau_to_space,
            START.alternates == (ANY_RULES.build == ALTERNATE),
            START.follows_suit == (ANY_RULES.build == SAME_SUIT),
            START.reserve == FIRST.length(RESERVE),
            START.talon == FIRST.length(TALON),
        )
    )


@lemma
def has_the_sizes() -> Fact:
    return _assumed(
        And(
            START.piles == piles(0),
            START.up == foundation_cards(FIRST),
            START.waste == FIRST.waste,
            START.redeals == FIRST.redeals,
        )
    )


def members(card: Int) -> dict[Word, Bool]:
    """When the card is in each of the start's sets."""
    under = card_under(0, card)
    return {
        START.tableau: is_placed(0, card),
        START.founded: is_up(0, card),
        START.bottoms: is_bottom(0, card),
        START.low: And(is_built(0, card), is_red(under)),
        START.high: And(is_built(0, card), suit(under) >= SPADES),
        START.bases: rank(card) == BASE,
    }


@lemma
def has_the_cards(card: Int) -> Fact:
    agree = (has_bit(cards, card) == is_in for cards, is_in in members(card).items())
    return _assumed(Implies(Between(0, card, PACK_SIZE - 1), And(*agree)))


def is_among_first(zone: int, count: Int, card: Int) -> Bool:
    return And(ZONE(0, card) == zone, SLOT(0, card) < count)


@lemma
def has_the_first_cards(count: Int, card: Int) -> Fact:
    agree = (
        Implies(
            count <= FIRST.length(zone), has_bit(cards, card) == is_among_first(zone, count, card)
        )
        for zone, cards in (
            (RESERVE, START.reserve_bottom(count)),
            (TALON, START.talon_before(count)),
        )
    )
    return _assumed(Implies(Between(0, card, PACK_SIZE - 1), And(*agree)))


@lemma
def has_the_reserve(slot: Int) -> Fact:
    is_there = FIRST.is_filled(RESERVE, slot)
    return _assumed(Implies(is_there, START.reserve_card(slot) == FIRST.at(RESERVE, slot)))


@lemma
def has_the_talon(slot: Int) -> Fact:
    is_there = FIRST.is_filled(TALON, slot)
    return _assumed(Implies(is_there, START.talon_card(slot) == FIRST.at(TALON, slot)))


@cache
def _give_the_example() -> None:
    """The shipped `Start`, for the first table of the example play."""
    any_play.give_the_example()
    start = Start(canfield.deal(pack=PACK, rules=any_play.EXAMPLE_RULES), PACK_SIZE - 1)
    for name, member in vars(START).items():
        if z3.is_expr(member):
            give_example(member.decl(), member.sort().cast(getattr(start, name)))
        else:
            sort = member.symbol.range()
            values = [sort.cast(getattr(start, name)(count)) for count in (*range(39), -1)]
            give_example(member.symbol, Pick(values, z3.Var(0, INT)))
