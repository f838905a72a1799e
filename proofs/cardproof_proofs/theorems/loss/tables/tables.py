"""Each table of a play is a valid position of the loose game."""

from collections.abc import Iterable
from itertools import combinations

import z3

from cardproof_proofs.canfield.citing import at_all_times
from cardproof_proofs.canfield.symbols import SLOT, ZONE, is_in_play
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, whatever_they_are
from cardproof_proofs.loss.card_sets import (
    bottoms,
    founded,
    in_tableau,
    only,
    reserve_bottom,
    talon_before,
    uncovered,
    with_bottoms,
)
from cardproof_proofs.loss.loose_game import at_most_four, is_stack, is_unbroken
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.named_cards import PLACES, named
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import ALL, apart, when, within
from cardproof_proofs.reading.machine import one_if_member
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.tables import counting, first_piles, start
from cardproof_proofs.theorems.loss.tables.names import (
    ANY_CARD,
    by_members,
    each_card_has_one_name,
    each_name_is_its_card,
    for_every_card,
    is_place,
)
from cardproof_proofs.theorems.loss.tables.start import RESERVE_SIZE, TALON_SIZE
from cardproof_proofs.theorems.loss.tables.validity import of_any_move, of_any_table
from cardproof_spec.canfield.cards import SUITS, is_card
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import RESERVE, TABLEAU, TALON, foundation_of, is_tableau
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not, Or


def keeps_bottoms(time: Int) -> Bool:
    return And(RULES.autofill, table(time).length(RESERVE) > 0)


def of_each_card(time: Int, claim: Bool, of_any_card: Bool, by: Iterable[Fact] = ()) -> Fact:
    """A claim about a table's words, from one about `ANY_CARD`."""
    return for_every_card(
        Implies(is_in_play(time), claim),
        Implies(is_in_play(time), of_any_card),
        lambda general, meanings: of_any_table(time, general, [*meanings, *by]),
    )


@derived
def no_card_returns_to_the_reserve_or_the_talon(time: Int, card: Int) -> Fact:
    """A card of the reserve or the talon began there, and no kept bottom began in the talon."""

    def holds(now: Int) -> Bool:
        zone, slot = table(now).place(card)
        is_kept = And(keeps_bottoms(now), is_tableau(zone), slot == 0)
        began = And(
            Implies(zone == RESERVE, And(ZONE(0, card) == RESERVE, SLOT(0, card) == slot)),
            Implies(zone == TALON, ZONE(0, card) == TALON),
            Implies(is_kept, ZONE(0, card) != TALON),
        )
        return And(table(now).length(RESERVE) <= RESERVE_SIZE, Implies(is_card(card), began))

    return at_all_times(
        time, holds(time), [of_any_move(time, Implies(holds(time), holds(time + 1)))]
    )


@derived
def a_table_is_in_order(time: Int) -> Fact:
    """The sets of a table share out the cards, and its reserve is the bottom of the first one."""
    now, cards, card = table(time), with_bottoms(time), ANY_CARD
    length = now.length(RESERVE)
    reserve, talon = reserve_bottom(RESERVE_SIZE), talon_before(TALON_SIZE)
    is_placed, is_up = in_tableau.has(time, card), founded.has(time, card)
    was_reserve, was_talon = (
        reserve_bottom.has(RESERVE_SIZE, card),
        talon_before.has(TALON_SIZE, card),
    )
    words = of_each_card(
        time,
        And(
            apart(cards.tableau, cards.founded),
            within(cards.bottoms | uncovered(time), cards.tableau),
            within(ALL, cards.played | reserve | talon),
            reserve & ~cards.played == reserve_bottom(length),
            Implies(keeps_bottoms(time), apart(cards.bottoms, talon)),
        ),
        And(
            Not(And(is_placed, is_up)),
            Implies(Or(bottoms.has(time, card), uncovered.has(time, card)), is_placed),
            Or(is_placed, is_up, was_reserve, was_talon),
            And(was_reserve, Not(is_placed), Not(is_up)) == reserve_bottom.has(length, card),
            Implies(keeps_bottoms(time), Not(And(bottoms.has(time, card), was_talon))),
        ),
        [
            no_card_returns_to_the_reserve_or_the_talon(time, card),
            no_card_returns_to_the_reserve_or_the_talon(time, now.at(RESERVE, SLOT(0, card))),
        ],
    )
    top = now.top(RESERVE)
    stack = of_any_table(
        time,
        And(
            length >= 0,
            length <= RESERVE_SIZE,
            Implies(length > 0, top == start.FIRST.at(RESERVE, length - 1)),
        ),
        [no_card_returns_to_the_reserve_or_the_talon(time, top)],
    )
    return prove(
        Implies(
            is_in_play(time),
            And(
                apart(cards.tableau, cards.founded),
                within(cards.bottoms | uncovered(time), cards.tableau),
                within(ALL, cards.played | START.reserve | START.dealt | START.free),
                is_stack(cards.waiting),
                cards.top == when(length > 0, only(top)),
                cards.keeps_bottoms == keeps_bottoms(time),
                Implies(keeps_bottoms(time), apart(cards.bottoms, START.dealt | START.free)),
            ),
        ),
        [
            words,
            stack,
            first_piles.the_deal(),
            first_piles.stack_of(length),
            first_piles.the_talon_grows_card_by_card(START.dealt_size, TALON_SIZE),
            start.has_the_rules(),
        ],
    )


@lemma
def is_founded(time: Int, its_suit: Int, steps: Int) -> Fact:
    """At each table, a card is up just if its height is less than its foundation's length."""
    zone, card = foundation_of(its_suit), named(its_suit, steps)
    return of_any_table(
        time,
        Implies(
            is_place(its_suit, steps), founded.has(time, card) == (steps < table(time).length(zone))
        ),
        [
            founded.has.equation(time, card),
            each_name_is_its_card(its_suit, steps, table(time).at(zone, steps)),
        ],
    )


@derived
def the_foundations_are_unbroken_and_counted(time: Int) -> Fact:
    """The set of a table's foundation cards has no gap, and is as large as the spec says."""
    now, up = table(time), founded(time)
    lengths = [now.length(foundation_of(its_suit)) for its_suit in SUITS]
    known = [is_founded(time, *place) for place in PLACES]
    members = [one_if_member(up, member) for member in range(64)]
    counts = [If(steps < lengths[its_suit], 1, 0) for its_suit, steps in PLACES]
    alike = And(*(one == other for one, other in zip(members, [*counts, *[0] * 12], strict=True)))
    suits = [
        z3.Sum([If(steps < length, 1, 0) for steps in range(13)]) == length for length in lengths
    ]
    summed = Implies(And(alike, *suits), z3.Sum(members) == foundation_cards(now))
    by = [by_members(Implies(is_in_play(time), each), known) for each in (is_unbroken(up), alike)]
    by += [of_any_table(time, each) for each in suits]
    by += [whatever_they_are([*members, *counts], summed), size.equation(up)]
    return prove(
        Implies(is_in_play(time), And(is_unbroken(up), size(up) == foundation_cards(now))), by
    )


def parents_of(its_suit: Int, steps: Int) -> list[tuple[Int, Int]]:
    other_colour = If(Or(its_suit == 0, its_suit == 2), 1, 0)
    return [(other_colour + twin, If(steps == 12, 0, steps + 1)) for twin in (0, 2)]


def has_a_parent(steps: Int) -> Bool:
    return Or(steps < 12, START.build_on_base)


def piles(time: Int) -> Int:
    return sum(If(table(time).length(zone) > 0, 1, 0) for zone in TABLEAU)


@derived
def each_pile_has_one_bottom(time: Int) -> Fact:
    """A table has as many bottoms as piles."""
    now = table(time)
    is_there = [now.length(zone) > 0 for zone in TABLEAU]
    cards = [now.at(zone, 0) for zone in TABLEAU]
    sets = [when(there, only(card)) for there, card in zip(is_there, cards, strict=True)]
    is_it = [
        And(there, only.has(card, ANY_CARD)) for there, card in zip(is_there, cards, strict=True)
    ]
    unions = [EMPTY]
    for each in sets:
        unions.append(unions[-1] | each)
    by = [
        of_each_card(
            time,
            And(bottoms(time) == unions[-1], *map(apart, unions, sets)),
            And(
                bottoms.has(time, ANY_CARD) == Or(*is_it),
                *(Not(And(*two)) for two in combinations(is_it, 2)),
            ),
        ),
        counting.nothing_has_no_size(),
        *map(counting.sizes_add_up, unions, sets),
    ]
    for there, card, each in zip(is_there, cards, sets, strict=True):
        counted = [each_card_has_one_name(card), counting.a_single_card_counts_one(only(card))]
        by.append(of_any_table(time, size(each) == If(there, 1, 0), [*counted, by[1]]))
    return prove(Implies(is_in_play(time), size(bottoms(time)) == piles(time)), by)


@lemma
def fits_in_four_piles(time: Int) -> Fact:
    """Each table has at most four bottoms, and four piles while the reserve fills spaces."""
    cards = with_bottoms(time)
    return of_any_table(
        time,
        And(
            at_most_four(cards.bottoms),
            Implies(keeps_bottoms(time), And(cards.bottoms != 0, piles(time) == 4)),
        ),
        [
            each_pile_has_one_bottom(time),
            at_most_four.equation(cards.bottoms),
            counting.nothing_has_no_size(),
        ],
    )
