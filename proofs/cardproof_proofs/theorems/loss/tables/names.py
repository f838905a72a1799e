"""Each member of a word is one card of the spec, so a fact about every card is one about words."""

from collections.abc import Callable, Iterable
from functools import cache

from cardproof_proofs.canfield.any_play import numbering
from cardproof_proofs.canfield.symbols import BASE
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact, substituted
from cardproof_proofs.logic.tactics import equations, lemma, prove
from cardproof_proofs.logic.terms import INT, variable
from cardproof_proofs.loss import play
from cardproof_proofs.loss.card_sets import CardSet, only
from cardproof_proofs.loss.named_cards import PLACES, named
from cardproof_proofs.loss.sets import is_single, meets
from cardproof_proofs.theorems.loss.tables.validity import sizes_are_valid
from cardproof_spec.canfield.cards import height, is_card, rank, suit
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Or

ANY_CARD = variable("any card", INT)
"""The card that `for_every_card` speaks of."""


def is_place(its_suit: Int, steps: Int) -> Bool:
    return And(Between(0, its_suit, 3), Between(0, steps, 12))


def names() -> list[Int]:
    return [named(*place) for place in PLACES]


@derived
def each_name_is_its_card(its_suit: Int, steps: Int, card: Int) -> Fact:
    """Each suit and height above the base names the one card that has them."""
    name = named(its_suit, steps)
    its_rank = If(BASE + steps > 13, BASE + steps - 13, BASE + steps)

    def fits(some: Int) -> Bool:
        return And(is_card(some), suit(some) == its_suit, height(rank(some), BASE) == steps)

    return prove(
        Implies(is_place(its_suit, steps), And(fits(name), fits(card) == (card == name))),
        [
            named.equation(its_suit, steps),
            numbering(its_rank, its_suit),
            play.setting(),
            sizes_are_valid(0),
        ],
    )


def name_is(its_suit: Int, steps: Int) -> Fact:
    return each_name_is_its_card(its_suit, steps, named(its_suit, steps))


@derived
def each_card_has_one_name(card: Int) -> Fact:
    """The set of any one card has just one member."""
    by = [each_name_is_its_card(*place, card) for place in PLACES]
    is_at = [And(suit(card) == s, height(rank(card), BASE) == h) for s, h in PLACES]
    same = [only.has(card, name) == there for name, there in zip(names(), is_at, strict=True)]
    by += [only.has.equation(card, name) for name in names()]
    cases = [Implies(there, only(card) == 2**member) for member, there in enumerate(is_at)]
    return prove(
        Implies(is_card(card), is_single(only(card))),
        [
            prove(Implies(is_card(card), Or(*is_at)), [play.setting(), sizes_are_valid(0)]),
            prove(
                Implies(is_card(card), And(*cases)),
                [prove(Implies(is_card(card), And(*same)), by), only.equation(card)],
            ),
        ],
    )


@cache
def _membership(cards: CardSet) -> Callable[[Int, Int], Fact]:
    @lemma
    def contains(number: Int, card: Int) -> Fact:
        """A card is a member of the word just if the word's condition holds of it."""
        by = [cards.equation(number), only.equation(card), each_card_has_one_name(card)]
        by += (only.has.equation(card, name) for name in names())
        is_member = meets(only(card), cards(number)) == cards.has(number, card)
        by.append(prove(Implies(is_single(only(card)), only(card) != 0)))
        return prove(Implies(is_card(card), is_member), by)

    return contains


def contains(cards: CardSet, number: Int, card: Int) -> Fact:
    """A card is in a word just if the word's condition holds of it."""
    return _membership(cards)(number, card)


@lemma
def _names_are_cards() -> Fact:
    """Each of the 52 names is a card of the spec."""
    return prove(And(*map(is_card, names())), [name_is(*place) for place in PLACES])


def by_members(claim: Bool, by: Iterable[Fact]) -> Fact:
    """A claim about some of the play's words, from facts about each of their members."""
    conditions, words = (
        [each.has for each in CardSet.every],
        [each.members for each in CardSet.every],
    )
    return prove(claim, [*by, *equations(claim, keep=conditions, reveal=words)])


def for_every_card(
    claim: Bool, of_any_card: Bool, proof: Callable[[Bool, list[Fact]], Fact]
) -> Fact:
    """A claim about words. `proof` gets one about `ANY_CARD`, and the equations of its terms."""
    general = Implies(is_card(ANY_CARD), of_any_card)
    fact = prove(general, [proof(general, equations(general))])
    instances = (substituted(of_any_card, {ANY_CARD: name}) for name in names())
    cites = [_names_are_cards(), *(fact.at({ANY_CARD: name}) for name in names())]
    return by_members(claim, [prove(And(*instances), cites)])
