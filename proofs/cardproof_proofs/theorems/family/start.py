"""The checker has compared its `Start` with the first table, so the one has what the other does."""

from functools import cache
from typing import Final

from cardproof_proofs import statement
from cardproof_proofs.canfield.any_play import starts_valid
from cardproof_proofs.canfield.symbols import ANY_RULES, BASE, SLOT, ZONE, table
from cardproof_proofs.family.code import RESERVE_BOTTOM, TALON_BEFORE, code
from cardproof_proofs.family.machine import MACHINE, START
from cardproof_proofs.family.tables import card_under, is_bottom, is_built, is_placed, is_up, piles
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact, suppose
from cardproof_proofs.logic.tactics import Definition, lemma, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.reading.code import at_each_index
from cardproof_proofs.reading.machine import TABLE
from cardproof_proofs.reading.words import has
from cardproof_proofs.theorems.canfield.checking import ranked
from cardproof_spec.canfield.cards import PACK_SIZE, SPADES, is_red, rank, suit
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.rules import ALTERNATE, SAME_SUIT
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int

FIRST: Final = table(0)

_LAST: Final = PACK_SIZE - 1


@cache
def is_described() -> Fact:
    """What the lemmas suppose. The closing theorem proves it from the checker's answer."""
    return suppose(statement.described(MACHINE).sentence, code.describes())


def _checked(claim: Bool, by: list[Fact], *tests: Definition) -> Fact:
    """A claim that follows from these of the tests in `describes`."""
    return unfold(claim, [is_described(), *by], reveal=[code.describes, *tests])


@derived
def has_the_rules() -> Fact:
    """`Start` has the table's rules and bound, and the sizes of its reserve and its talon."""
    return _checked(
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
            START.take_back == ANY_RULES.take_back,
            START.alternates == (ANY_RULES.build == ALTERNATE),
            START.follows_suit == (ANY_RULES.build == SAME_SUIT),
            START.reserve == FIRST.length(RESERVE),
            START.talon == FIRST.length(TALON),
            START.at_most == TABLE.at_most,
        ),
        [],
        code.has_rules,
        code.has_sizes,
    )


@lemma
def has_the_sizes() -> Fact:
    """`Start` has the first table's counts of piles, cards up, waste cards and redeals."""
    return _checked(
        And(
            START.piles == piles(0),
            START.up == foundation_cards(FIRST),
            START.waste == FIRST.waste,
            START.redeals == FIRST.redeals,
        ),
        [],
        code.has_sizes,
        code.in_use,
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
def _each_card(last: Int, card: Int) -> Fact:
    """The loop over the cards tests each."""
    return at_each_index(code.has_cards_up_to, [last], card, code.has_card(card))


@derived
def has_the_cards(card: Int) -> Fact:
    """Each of the start's sets has a card just if the first table has it there."""
    zone, slot = FIRST.place(card)
    by = [_each_card(_LAST, card), ranked(card), ranked(card_under(0, card))]
    by.append(starts_valid(card, zone, slot - 1))
    agree = (has(cards, card) == is_in for cards, is_in in members(card).items())
    return _checked(Implies(Between(0, card, _LAST), And(*agree)), by, code.has_card)


def is_among_first(zone: int, count: Int, card: Int) -> Bool:
    return And(ZONE(0, card) == zone, SLOT(0, card) < count)


@lemma
def _each_count(zone: Int, last: Int, count: Int) -> Fact:
    """The loop over the sizes of a pile's sets tests each."""
    return at_each_index(code.has_pile_up_to, [zone, last], count, code.has_first(zone, count))


@lemma
def _each_of_the_first(cards: Word, zone: Int, count: Int, last: Int, card: Int) -> Fact:
    """The loop over the members of one such set tests each."""
    test = code.agree(has(cards, card), code.is_among_first(zone, count, card))
    return at_each_index(code.are_first_up_to, [cards, zone, count, last], card, test)


@derived
def has_the_first_cards(count: Int, card: Int) -> Fact:
    """`Start` has the set of each number of cards from the front of the reserve and the talon."""
    size, claims = If(count < 0, 0, count), []
    by = [starts_valid(card, 0, 0), ranked(card)]
    for zone, array in (RESERVE, RESERVE_BOTTOM), (TALON, TALON_BEFORE):
        by += array.equation(count), array.equation(size)
        by.append(_each_count(zone, FIRST.length(zone), size))
        by.append(_each_of_the_first(array(size), zone, size, _LAST, card))
        agrees = has(array(count), card) == is_among_first(zone, count, card)
        claims.append(Implies(count <= FIRST.length(zone), agrees))
    return _checked(Implies(Between(0, card, _LAST), And(*claims)), by, code.has_first)


def _has_the_card(zone: int, slot: Int, card: Int) -> Fact:
    claim = Implies(FIRST.is_filled(zone, slot), card == FIRST.at(zone, slot))
    return _checked(claim, [_each_count(zone, FIRST.length(zone), slot)], code.has_first)


@derived
def has_the_reserve(slot: Int) -> Fact:
    """`Start` has the card in each slot of the first reserve."""
    return _has_the_card(RESERVE, slot, START.reserve_card(slot))


@derived
def has_the_talon(slot: Int) -> Fact:
    """`Start` has the card in each slot of the first talon."""
    return _has_the_card(TALON, slot, START.talon_card(slot))
