"""The checker's cards and sets, and the tactics that know what a set's members are."""

from collections.abc import Iterable, Iterator

import z3

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import BASE, KINDS, table
from cardproof_proofs.family.code import code
from cardproof_proofs.family.machine import START
from cardproof_proofs.family.tables import is_up
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Definition, equations, lemma, prove, unfold, uses
from cardproof_proofs.logic.terms import Term, Word
from cardproof_proofs.reading.words import (
    EMPTY,
    card_by_card,
    first,
    has,
    has_is_membership,
    members_are_bits,
)
from cardproof_proofs.theorems.canfield import any_plays
from cardproof_proofs.theorems.family import start
from cardproof_proofs.theorems.family.start import FIRST, is_among_first
from cardproof_spec.canfield.cards import PACK_SIZE, SUITS, is_card, rank, rank_above, suit
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or


def _is_number(card: Int) -> Bool:
    return Between(0, card, PACK_SIZE - 1)


@lemma
def _alone(card: Int, other: Int) -> Fact:
    alone = code.alone(card)
    by = [code.alone.equation(card), first.equation(card), first.equation(card + 1)]
    claim = Implies(_is_number(other), has(alone, other) == (card == other))
    return card_by_card(card, claim, [*by, members_are_bits(alone, other)])


@lemma
def turning(cards: Word, card: Int) -> Fact:
    turned, below = code.turned(cards), code.below(card)
    by = [code.turned.equation(cards), code.below.equation(card)]
    by += [members_are_bits(turned, card), members_are_bits(cards, below)]
    return card_by_card(card, has(turned, card) == has(cards, below), by)


@lemma
def _union(one: Word, other: Word, card: Int) -> Fact:
    is_in = Or(has(one, card), has(other, card))
    return prove(has(one | other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _common(one: Word, other: Word, card: Int) -> Fact:
    is_in = And(has(one, card), has(other, card))
    return prove(has(one & other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _difference(one: Word, other: Word, card: Int) -> Fact:
    is_in = And(has(one, card), Not(has(other, card)))
    return prove(has(one & ~other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _nothing(card: Int) -> Fact:
    return prove(Not(has(EMPTY, card)), [has_is_membership(EMPTY, EMPTY, card)])


@lemma
def _bases(card: Int) -> Fact:
    is_in = has(START.bases, card) == (rank(card) == BASE)
    return prove(Implies(_is_number(card), is_in), [start.has_the_cards(card)])


def _first_cards(zone: int, cards: Word, count: Int, card: Int) -> Fact:
    given = And(_is_number(card), count <= FIRST.length(zone))
    by = [start.has_the_first_cards(count, card)]
    return prove(Implies(given, has(cards, card) == is_among_first(zone, count, card)), by)


@lemma
def _reserve_bottom(count: Int, card: Int) -> Fact:
    return _first_cards(RESERVE, START.reserve_bottom(count), count, card)


@lemma
def _talon_before(count: Int, card: Int) -> Fact:
    return _first_cards(TALON, START.talon_before(count), count, card)


def _membership(cards: Term, card: Term) -> Iterator[Fact]:
    """What it takes for the card to be in a set, down to the sets that are not made of others."""
    parts = cards.children()
    if z3.is_app_of(cards, z3.Z3_OP_ITE):
        parts = parts[1:]
    elif z3.is_app_of(cards, z3.Z3_OP_BOR):
        yield _union(*parts, card)
    elif z3.is_app_of(cards, z3.Z3_OP_BAND) and z3.is_app_of(parts[1], z3.Z3_OP_BNOT):
        parts = [parts[0], parts[1].arg(0)]
        yield _difference(*parts, card)
    elif z3.is_app_of(cards, z3.Z3_OP_BAND):
        yield _common(*parts, card)
    else:
        meanings = {
            EMPTY.decl(): _nothing,
            START.bases.decl(): _bases,
            code.alone(0).decl(): _alone,
            START.reserve_bottom.symbol: _reserve_bottom,
            START.talon_before.symbol: _talon_before,
        }
        if cards.decl() in meanings:
            yield meanings[cards.decl()](*parts, card)
        return
    for part in parts:
        yield from _membership(part, card)


def explained(goal: Bool, by: Iterable[Fact], reveal: Iterable[Definition] = ()) -> list[Fact]:
    """`by`, the rules, the equations of functions to `reveal`, and what is in each set."""
    facts = [*by, start.has_the_rules()]
    facts += equations(goal, *(fact.formula for fact in facts), reveal=list(reveal))
    questions = list(uses(has(EMPTY, 0).decl(), goal, *facts))
    return facts + [fact for question in questions for fact in _membership(*question)]


def plainly(goal: Bool, by: Iterable[Fact] = (), reveal: Iterable[Definition] = ()) -> Fact:
    return prove(goal, explained(goal, by, reveal))


def of_a_table(
    time: Int, claim: Bool, by: Iterable[Fact] = (), reveal: Iterable[Definition] = ()
) -> Fact:
    return any_plays.of_any_table(time, claim, explained(claim, by, reveal))


def of_a_move(
    time: Int,
    claim: Bool,
    by: Iterable[Fact] = (),
    reveal: Iterable[Definition] = (),
    kinds: range = KINDS,
) -> Fact:
    return any_plays.of_any_move(time, claim, explained(claim, by, reveal), kinds)


def is_row(row: Int) -> Bool:
    return And(is_card(row), suit(row) == 0)


def _is(card: Int, its_rank: Int, its_suit: Int) -> Bool:
    return And(is_card(card), rank(card) == its_rank, suit(card) == its_suit)


@lemma
def numbered(card: Int) -> Fact:
    """What the checker's arithmetic makes of a card."""
    own, its_suit = rank(card), suit(card)
    lower = If(own == 1, 13, own - 1)
    found = {
        code.above(card): (rank_above(own), its_suit),
        code.below(card): (lower, its_suit),
        code.row_of_card(card): (own, 0),
    }
    by = [any_play.numbering(*place) for place in found.values()]
    claim = And(
        code.suit_of(card) == its_suit, *(_is(each, *place) for each, place in found.items())
    )
    functions = [code.above, code.below, code.row_of_card, code.suit_of]
    return unfold(Implies(is_card(card), claim), by, reveal=functions)


@lemma
def whole_row(row: Int) -> Fact:
    by = [any_play.numbering(rank(row), each) for each in SUITS]
    return prove(Implies(is_row(row), And(*(_is(row + n, rank(row), n) for n in SUITS))), by)


@lemma
def is_up_by_height(time: Int, card: Int) -> Fact:
    zone, slot = table(time).home(card)
    claim = Implies(is_card(card), is_up(time, card) == (slot < table(time).length(zone)))
    return any_plays.of_any_table(time, claim, [any_plays.slot_is_valid(time, zone, slot)])


def is_next(time: Int, card: Int) -> Bool:
    zone, slot = table(time).home(card)
    return slot == table(time).length(zone)


@lemma
def goes_up_in_order(time: Int, card: Int) -> Fact:
    below = code.below(card)
    follows = Or(rank(card) == BASE, is_up(time, below))
    return any_plays.of_any_table(
        time,
        Implies(And(is_card(card), Or(is_up(time, card), is_next(time, card))), follows),
        [numbered(card), is_up_by_height(time, card), is_up_by_height(time, below)],
    )
