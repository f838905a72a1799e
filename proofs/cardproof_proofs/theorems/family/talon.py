"""The reserve and the talon keep the order that they had at the start."""

from cardproof_proofs.canfield.citing import at_all_times
from cardproof_proofs.canfield.symbols import AT, LENGTH, SLOT, WASTE, ZONE
from cardproof_proofs.family.code import code
from cardproof_proofs.family.machine import START, Position
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove
from cardproof_proofs.theorems.canfield.any_plays import of_any_move, of_any_table
from cardproof_proofs.theorems.family import start
from cardproof_proofs.theorems.family.records import has_the_cards, stands_for
from cardproof_proofs.theorems.family.tactics import of_any_table_with_members
from cardproof_spec.canfield.cards import is_card
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int


def in_talon(time: Int, card: Int) -> Bool:
    return And(is_card(card), ZONE(time, card) == TALON)


@lemma
def no_card_returns_to_the_reserve_or_the_talon(time: Int, card: Int) -> Fact:
    """At each table, the reserve is no longer than at first, its cards are in their first slots,
    and each card of the talon began there.
    """

    def holds(now: Int) -> Bool:
        stayed = And(ZONE(0, card) == RESERVE, SLOT(0, card) == SLOT(now, card))
        return And(
            LENGTH(now, RESERVE) <= LENGTH(0, RESERVE),
            Implies(And(is_card(card), ZONE(now, card) == RESERVE), stayed),
            Implies(in_talon(now, card), ZONE(0, card) == TALON),
        )

    step = of_any_move(time, Implies(holds(time), holds(time + 1)))
    return at_all_times(time, holds(time), [step])


@derived
def the_talon_keeps_its_order(time: Int, card: Int, other: Int) -> Fact:
    """Two cards of the talon were in it at the start, and in the same order."""

    def holds(now: Int) -> Bool:
        before, was_before = (SLOT(when, card) < SLOT(when, other) for when in (now, 0))
        after, was_after = (SLOT(when, card) > SLOT(when, other) for when in (now, 0))
        return Implies(
            And(in_talon(now, card), in_talon(now, other)),
            And(in_talon(0, card), in_talon(0, other), before == was_before, after == was_after),
        )

    step = of_any_move(time, Implies(holds(time), holds(time + 1)))
    return at_all_times(time, holds(time), [step])


@lemma
def reserve_card(time: Int, slot: Int) -> Fact:
    """At each table, the reserve is no longer than at first, and each of its slots has the card
    that it had then, which is the one that `Start` has.
    """
    card = AT(time, RESERVE, slot)
    is_the_first = And(START.reserve_card(slot) == card, AT(0, RESERVE, slot) == card)
    return of_any_table(
        time,
        And(
            LENGTH(time, RESERVE) <= LENGTH(0, RESERVE),
            Implies(Between(0, slot, LENGTH(time, RESERVE) - 1), is_the_first),
        ),
        [no_card_returns_to_the_reserve_or_the_talon(time, card), start.has_the_reserve(slot)],
    )


@lemma
def reserve_cards(time: Int, card: Int) -> Fact:
    """At each table, the reserve's cards are just the first reserve's bottom ones, as many as its
    length.
    """
    was_there = And(ZONE(0, card) == RESERVE, SLOT(0, card) < LENGTH(time, RESERVE))
    return of_any_table(
        time,
        And(
            LENGTH(time, RESERVE) <= LENGTH(0, RESERVE),
            Implies(is_card(card), (ZONE(time, card) == RESERVE) == was_there),
        ),
        [
            no_card_returns_to_the_reserve_or_the_talon(time, card),
            reserve_card(time, SLOT(0, card)),
        ],
    )


def first_slot(time: Int, place: Int) -> Int:
    """Where the card at a place of the talon was at the start."""
    return SLOT(0, AT(time, TALON, place))


def slot_after(time: Int, count: Int) -> Int:
    return If(count > 0, first_slot(time, count - 1) + 1, 0)


@lemma
def has_a_first_slot(time: Int, place: Int) -> Fact:
    """At each table, the card at any place of the talon is the one that `Start` has at its first
    slot, which comes after the first slot of the card before it.
    """
    card, slot = AT(time, TALON, place), first_slot(time, place)
    there = And(
        Between(slot_after(time, place), slot, START.talon - 1), slot_after(time, place) >= 0
    )
    return of_any_table_with_members(
        time,
        Implies(
            Between(0, place, LENGTH(time, TALON) - 1),
            And(there, START.talon_card(slot) == card, in_talon(time, card)),
        ),
        [
            no_card_returns_to_the_reserve_or_the_talon(time, card),
            the_talon_keeps_its_order(time, AT(time, TALON, place - 1), card),
            start.has_the_talon(slot),
        ],
    )


@derived
def the_checker_finds_each_talon_card(here: Position, time: Int, place: Int, slot: Int) -> Fact:
    """From the slot after one card of the talon, the checker finds the next."""
    played, wanted, there = here.tableau | here.founded, first_slot(time, place), AT(0, TALON, slot)
    given = And(
        stands_for(here, time),
        Between(0, place, here.talon - 1),
        Between(slot_after(time, place), slot, wanted),
    )
    meaning = code.next_slot.equation(played, slot)
    step = of_any_table_with_members(
        time,
        Implies(
            given,
            code.next_slot(played, slot)
            == If(slot == wanted, slot, code.next_slot(played, slot + 1)),
        ),
        [
            meaning,
            start.has_the_talon(slot),
            has_the_cards.at(here, time, START.talon_card(slot)),
            has_a_first_slot(time, place),
            no_card_returns_to_the_reserve_or_the_talon(time, there),
            the_talon_keeps_its_order(time, there, AT(time, TALON, place)),
            the_talon_keeps_its_order(time, there, AT(time, TALON, place - 1)),
        ],
    )
    return prove(
        Implies(given, code.next_slot(played, slot) == wanted),
        [step],
        measure=[wanted - slot],
        given=[{slot: slot + 1}],  # the next slot, if this one's card has been played
    )


@lemma
def the_slot_after(here: Position, time: Int, count: Int) -> Fact:
    """If a record stands for a table, the checker's `slot_after` gives the true slot for any count
    up to the talon's size.
    """
    played = here.tableau | here.founded
    return prove(
        Implies(
            And(stands_for(here, time), count <= here.talon),
            code.slot_after(played, count) == slot_after(time, count),
        ),
        [
            code.slot_after.equation(played, count),
            has_a_first_slot(time, count - 1),
            the_checker_finds_each_talon_card(here, time, count - 1, slot_after(time, count - 1)),
        ],
        measure=[count],
        given=[{count: count - 1}],  # the slot after one card fewer
    )


def front(time: Int) -> Int:
    """The first slot of the stock's next card."""
    return If(WASTE(time) < LENGTH(time, TALON), first_slot(time, WASTE(time)), START.talon)


@lemma
def the_stock_starts_at_the_front(time: Int, card: Int) -> Fact:
    """At each table, a talon card is in the stock just if it began at slot `front` or later."""
    in_stock = (SLOT(time, card) >= WASTE(time)) == (SLOT(0, card) >= front(time))
    return of_any_table_with_members(
        time,
        And(Between(0, front(time), START.talon), Implies(in_talon(time, card), in_stock)),
        [
            no_card_returns_to_the_reserve_or_the_talon(time, card),
            has_a_first_slot(time, WASTE(time)),
            the_talon_keeps_its_order(time, card, AT(time, TALON, WASTE(time))),
        ],
    )
