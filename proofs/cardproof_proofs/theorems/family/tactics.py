"""Tactics that tell Z3 the rules, and which cards are members of the checker's sets.

To Z3, `has(cards, card)` is opaque. For each such term in a goal or a cited fact, these tactics
take the set apart, and cite a lemma for each union, intersection, difference and known set in it.
"""

from collections.abc import Iterable, Iterator

import z3

from cardproof_proofs.canfield.symbols import BASE, KINDS
from cardproof_proofs.family.code import code
from cardproof_proofs.family.machine import START
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Definition, equations, lemma, prove, uses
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
from cardproof_spec.canfield.cards import PACK_SIZE, rank
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Not, Or


def _is_number(card: Int) -> Bool:
    return Between(0, card, PACK_SIZE - 1)


@lemma
def _alone(card: Int, other: Int) -> Fact:
    """For any card, `alone` has that card and no other."""
    alone = code.alone(card)
    by = [code.alone.equation(card), first.equation(card), first.equation(card + 1)]
    claim = Implies(_is_number(other), has(alone, other) == (card == other))
    return card_by_card(card, claim, [*by, members_are_bits(alone, other)])


@lemma
def _union(one: Word, other: Word, card: Int) -> Fact:
    """A card is in a union just if it is in either set."""
    is_in = Or(has(one, card), has(other, card))
    return prove(has(one | other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _common(one: Word, other: Word, card: Int) -> Fact:
    """A card is in an intersection just if it is in both sets."""
    is_in = And(has(one, card), has(other, card))
    return prove(has(one & other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _difference(one: Word, other: Word, card: Int) -> Fact:
    """A card is in a difference just if it is in the first set and not in the second."""
    is_in = And(has(one, card), Not(has(other, card)))
    return prove(has(one & ~other, card) == is_in, [has_is_membership(one, other, card)])


@lemma
def _nothing(card: Int) -> Fact:
    """No card is in the empty set."""
    return prove(Not(has(EMPTY, card)), [has_is_membership(EMPTY, EMPTY, card)])


@lemma
def _bases(card: Int) -> Fact:
    """A card is in the start's `bases` just if it has the base rank."""
    is_in = has(START.bases, card) == (rank(card) == BASE)
    return prove(Implies(_is_number(card), is_in), [start.has_the_cards(card)])


def _first_cards(zone: int, cards: Word, count: Int, card: Int) -> Fact:
    given = And(_is_number(card), count <= FIRST.length(zone))
    by = [start.has_the_first_cards(count, card)]
    return prove(Implies(given, has(cards, card) == is_among_first(zone, count, card)), by)


@lemma
def _reserve_bottom(count: Int, card: Int) -> Fact:
    """Up to the first reserve's size, `reserve_bottom` has just its bottom `count` cards."""
    return _first_cards(RESERVE, START.reserve_bottom(count), count, card)


@lemma
def _talon_before(count: Int, card: Int) -> Fact:
    """Up to the first talon's size, `talon_before` has just its first `count` cards."""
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


def with_members(goal: Bool, by: Iterable[Fact], reveal: Iterable[Definition] = ()) -> list[Fact]:
    """`by`, the rules, the equations in sight or to `reveal`, and the members of each set."""
    facts = [*by, start.has_the_rules()]
    facts += equations(goal, *(fact.formula for fact in facts), reveal=list(reveal))
    questions = list(uses(has(EMPTY, 0).decl(), goal, *facts))
    return facts + [fact for question in questions for fact in _membership(*question)]


def prove_with_members(
    goal: Bool, by: Iterable[Fact] = (), reveal: Iterable[Definition] = ()
) -> Fact:
    """`prove`, with all that `with_members` adds."""
    return prove(goal, with_members(goal, by, reveal))


def of_any_table_with_members(
    time: Int, claim: Bool, by: Iterable[Fact] = (), reveal: Iterable[Definition] = ()
) -> Fact:
    """A claim about any table of the play, from its validity and what `with_members` adds."""
    return any_plays.of_any_table(time, claim, with_members(claim, by, reveal))


def of_any_move_with_members(
    time: Int,
    claim: Bool,
    by: Iterable[Fact] = (),
    reveal: Iterable[Definition] = (),
    kinds: range = KINDS,
) -> Fact:
    """A claim about any move of these kinds, from the spec and what `with_members` adds."""
    return any_plays.of_any_move(time, claim, with_members(claim, by, reveal), kinds)
