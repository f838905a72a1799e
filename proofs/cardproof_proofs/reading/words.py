"""Words as sets: the machine's operations on them, and lemmas that both checkers' proofs use."""

from collections.abc import Iterable
from typing import Final

import z3

from cardproof_proofs.logic.kernel import Fact, substituted
from cardproof_proofs.logic.tactics import lemma, prove
from cardproof_proofs.logic.terms import WORD, Word
from cardproof_proofs.reading.code import definition_of
from cardproof_spec.canfield.cards import PACK_SIZE
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Not, Or

EMPTY: Final = z3.BitVecVal(0, WORD)

first, has, size = (definition_of(f"machine.{name}") for name in ("first", "has", "size"))


@lemma
def a_member_is_one_bit(member: Int) -> Fact:
    """The word by which `has` tests a member has one bit, or none for a number out of range."""
    bit = first(member + 1) & ~first(member)
    cases = [Implies(member == each, bit == 2**each) for each in range(64)]
    outside = Implies(Not(Between(0, member, 63)), bit == 0)
    is_one = prove(And(outside, *cases), map(first.equation, (member, member + 1)))
    return prove(And(bit & bit - 1 == 0, outside), [is_one])


@lemma
def has_is_membership(one: Word, other: Word, member: Int) -> Fact:
    """`has` treats `|`, `&` and `& ~` as the union, intersection and difference of sets."""
    sets = one, other, one | other, one & other, one & ~other, EMPTY
    is_in, is_in_other = has(one, member), has(other, member)
    return prove(
        And(
            has(one | other, member) == Or(is_in, is_in_other),
            has(one & other, member) == And(is_in, is_in_other),
            has(one & ~other, member) == And(is_in, Not(is_in_other)),
            Not(has(EMPTY, member)),
        ),
        [a_member_is_one_bit(member), *(has.equation(each, member) for each in sets)],
    )


def has_bit(cards: Word, card: Int) -> Bool:
    return Or(*(And(card == at, z3.Extract(at, at, cards) == 1) for at in range(PACK_SIZE)))


def card_by_card(card: Int, claim: Bool, by: Iterable[Fact]) -> Fact:
    """Prove a claim apart for each of the 52 values of a variable."""
    cites = list(by)
    cases = [
        prove(substituted(claim, {card: each}), [fact.at({card: each}) for fact in cites])
        for each in range(PACK_SIZE)
    ]
    return prove(Implies(Between(0, card, PACK_SIZE - 1), claim), cases)


@lemma
def members_are_bits(cards: Word, card: Int) -> Fact:
    """A word has member `n` just if its bit `n` is set."""
    by = [has.equation(cards, card), first.equation(card), first.equation(card + 1)]
    return card_by_card(card, has(cards, card) == has_bit(cards, card), by)
