"""The first table's reserve and talon, as the checker has them."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, together
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import play
from cardproof_proofs.loss.card_sets import (
    CardSet,
    across,
    bottoms,
    founded,
    in_tableau,
    only,
    reserve_bottom,
    talon_before,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.loose_game import Cards, is_stack
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.named_cards import PLACES, card_with, named
from cardproof_proofs.loss.sets import ALL, apart, at_most_one, is_single, within
from cardproof_proofs.reading.words import size
from cardproof_proofs.theorems.loss.tables import counting, start
from cardproof_proofs.theorems.loss.tables.names import (
    ANY_CARD,
    each_card_has_one_name,
    for_every_card,
)
from cardproof_proofs.theorems.loss.tables.start import FIRST, RESERVE_SIZE, TALON_SIZE
from cardproof_proofs.theorems.loss.tables.validity import sizes_are_valid, with_validity
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, Implies, Int


def of_the_first_table(claim: Bool, by: list[Fact]) -> Fact:
    return prove(claim, with_validity(0, claim, by))


def _is_the_set(word: Word, cards: CardSet, number: Int, tested: Fact, given: Bool = True) -> Fact:
    """What the checker has `tested` of a word, in terms of the cards' names."""
    by = [tested, cards.equation(number), *(named.equation(*place) for place in PLACES)]
    by += (cards.has.equation(number, card_with(*place)) for place in PLACES)
    return prove(Implies(given, word == cards(number)), by)


@derived
def the_checker_has_the_first_table(count: Int) -> Fact:
    """The checker's sets are those of the first table's cards."""
    table = start.has_the_table()
    reserve, talon = start.has_the_reserve(count), start.has_the_talon(count)
    return together(
        _is_the_set(START.tableau, in_tableau, 0, table),
        _is_the_set(START.founded, founded, 0, table),
        _is_the_set(START.bottoms, bottoms, 0, table),
        _is_the_set(START.across, across, 0, table),
        _is_the_set(
            START.reserve_bottom(count), reserve_bottom, count, reserve, count <= RESERVE_SIZE
        ),
        _is_the_set(START.talon_before(count), talon_before, count, talon, count <= TALON_SIZE),
    )


@lemma
def the_deal() -> Fact:
    """`Start` has the first reserve, of at most 13 cards, and splits the first talon, of at most
    34, into a dealt front and a free rest.
    """
    limits = RESERVE_SIZE, START.dealt_size, TALON_SIZE
    return prove(
        And(
            START.reserve == reserve_bottom(RESERVE_SIZE),
            START.dealt == talon_before(START.dealt_size),
            START.free == talon_before(TALON_SIZE) & ~START.dealt,
            Between(0, RESERVE_SIZE, 13),
            Between(0, START.dealt_size, TALON_SIZE),
            TALON_SIZE <= 34,
        ),
        [
            start.has_the_rules(),
            play.setting(),
            sizes_are_valid(0),
            *map(the_checker_has_the_first_table, limits),
        ],
    )


def _grows(cards: CardSet, zone: int, count: Int, more: Int) -> Fact:
    """What the set of a pile's first cards is for none, for one more, and for any more."""
    card, length = FIRST.at(zone, count), FIRST.length(zone)
    is_slot = Between(0, count, length - 1)
    has = cards.has(count, ANY_CARD)
    is_it = only.has(card, ANY_CARD)
    ordered = for_every_card(
        And(
            Implies(count <= 0, cards(count) == 0),
            Implies(count <= more, within(cards(count), cards(more))),
            Implies(
                is_slot,
                And(cards(count + 1) == cards(count) | only(card), apart(cards(count), only(card))),
            ),
        ),
        And(
            Implies(count <= 0, ~has),
            Implies(And(count <= more, has), cards.has(more, ANY_CARD)),
            Implies(is_slot, And(cards.has(count + 1, ANY_CARD) == (has | is_it), ~(has & is_it))),
        ),
        lambda claim, by: of_the_first_table(
            claim, [*by, of_the_first_table(Implies(is_slot, is_card(card)), [])]
        ),
    )
    single = of_the_first_table(
        Implies(is_slot, is_single(only(card))), [each_card_has_one_name(card)]
    )
    return together(ordered, single)


@derived
def the_reserve_grows_card_by_card(count: Int, more: Int) -> Fact:
    """The sets of the reserve's bottom cards start empty, and gain one card at a time."""
    return _grows(reserve_bottom, RESERVE, count, more)


@derived
def the_talon_grows_card_by_card(count: Int, more: Int) -> Fact:
    """The sets of the talon's first cards start empty, and gain one card at a time."""
    return _grows(talon_before, TALON, count, more)


@lemma
def reserve_is_counted(count: Int) -> Fact:
    """Up to the first reserve's size, the set of its bottom `count` cards has that size."""
    card = only(FIRST.at(RESERVE, count - 1))
    return prove(
        Implies(Between(0, count, RESERVE_SIZE), size(reserve_bottom(count)) == count),
        [
            the_reserve_grows_card_by_card(count - 1, count),
            the_reserve_grows_card_by_card(count, count),
            counting.one_more(reserve_bottom(count - 1), card, reserve_bottom(count)),
            counting.nothing_has_no_size(),
        ],
        measure=[count],
        given=[{count: count - 1}],  # the reserve with one card fewer
    )


@derived
def the_piles_share_no_card() -> Fact:
    """No card is in two of the reserve, the dealt cards and the free cards."""
    reserve, talon = reserve_bottom(RESERVE_SIZE), talon_before(TALON_SIZE)
    both = reserve_bottom.has(RESERVE_SIZE, ANY_CARD) & talon_before.has(TALON_SIZE, ANY_CARD)
    return prove(
        And(
            apart(START.reserve, START.dealt | START.free),
            apart(START.dealt, START.free),
            within(START.reserve | START.dealt | START.free, ALL),
        ),
        [
            the_deal(),
            for_every_card(apart(reserve, talon), ~both, prove),
            the_talon_grows_card_by_card(START.dealt_size, TALON_SIZE),
        ],
    )


@lemma
def stack_of(count: Int) -> Fact:
    """Up to the first reserve's size, its bottom `count` cards are a stack of that size, and the
    checker finds the last of them, if any, as the top.
    """
    waiting, top = reserve_bottom(count), only(FIRST.at(RESERVE, count - 1))
    return prove(
        Implies(
            Between(0, count, RESERVE_SIZE),
            And(
                is_stack(waiting),
                size(waiting) == count,
                (waiting == 0) == (count == 0),
                Implies(count == 0, code.reserve_top(waiting) == 0),
                Implies(
                    count > 0,
                    And(
                        code.reserve_top(waiting) == top,
                        is_single(top),
                        within(top, waiting),
                        waiting & ~top == reserve_bottom(count - 1),
                    ),
                ),
            ),
        ),
        [
            the_deal(),
            is_stack.equation(waiting),
            code.reserve_top.equation(waiting),
            reserve_is_counted(count),
            *(the_checker_has_the_first_table(each) for each in (count, count - 1)),
            *(the_reserve_grows_card_by_card(each, RESERVE_SIZE) for each in (count, count - 1)),
        ],
    )


@lemma
def stack_has_a_size(waiting: Word) -> Fact:
    """A stack is the first reserve's bottom cards, as many of them as its size."""
    count = size(waiting)
    return prove(
        Implies(
            is_stack(waiting),
            And(Between(0, count, RESERVE_SIZE), waiting == reserve_bottom(count)),
        ),
        [
            the_deal(),
            is_stack.equation(waiting),
            reserve_is_counted(RESERVE_SIZE),
            counting.a_part_is_no_larger(waiting, START.reserve),
            the_checker_has_the_first_table(count),
        ],
    )


@derived
def the_reserve_has_one_top(waiting: Word) -> Fact:
    """The checker finds one top in a reserve that has cards, and what it leaves is a reserve."""
    top, count = code.reserve_top(waiting), size(waiting)
    return prove(
        Implies(
            is_stack(waiting),
            And(
                within(top, waiting),
                at_most_one(top),
                (top == 0) == (waiting == 0),
                is_stack(waiting & ~top),
            ),
        ),
        [stack_has_a_size(waiting), stack_of(count), stack_of(count - 1)],
    )


@lemma
def talon_slots(slot: Int, later: Int) -> Fact:
    """Over the dealt slots, of which there are at most 34, `talon_before` starts empty, gains the
    one card `talon_card` at each slot, and ends as the set of dealt cards.
    """
    card, is_slot = code.talon_card(slot), Between(0, slot, START.dealt_size - 1)
    grows = And(
        is_single(card),
        apart(START.talon_before(slot), card),
        START.talon_before(slot + 1) == START.talon_before(slot) | card,
    )
    return prove(
        And(
            Between(0, START.dealt_size, 34),
            START.talon_before(START.dealt_size) == START.dealt,
            Implies(slot <= 0, START.talon_before(slot) == 0),
            Implies(
                Between(slot, later, START.dealt_size),
                within(START.talon_before(slot), START.talon_before(later)),
            ),
            Implies(is_slot, grows),
            Implies(slot < 0, card == 0),
        ),
        [
            the_deal(),
            code.talon_card.equation(slot),
            *(the_talon_grows_card_by_card(each, later) for each in (slot, slot + 1)),
            *map(the_checker_has_the_first_table, (slot, slot + 1, later, START.dealt_size)),
        ],
    )


def reserve_facts(cards: Cards, depth: int = 1) -> list[Fact]:
    """What is known of the reserve's top, and of that many cards down."""
    facts, waiting = [the_piles_share_no_card()], cards.waiting
    for _ in range(depth):
        facts.append(the_reserve_has_one_top(waiting))
        waiting &= ~code.reserve_top(waiting)
    return facts
