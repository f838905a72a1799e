"""Where piles build in alternate colours, counting by rank and colour overlooks no move."""

from typing import Final

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import SLOT, ZONE, is_in_play
from cardproof_proofs.family.code import code
from cardproof_proofs.family.machine import START, Position
from cardproof_proofs.family.tables import NO_ZONE, how_many, is_built, is_placed, is_top, piles
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, opaque, prove
from cardproof_proofs.theorems.canfield.any_plays import slot_is_valid
from cardproof_proofs.theorems.family.cards import is_row, numbered, whole_row
from cardproof_proofs.theorems.family.piles import (
    built,
    cards_of,
    each_card_starts_a_pile_or_has_a_parent,
    ends_a_pile,
    held,
    piles_are_few_or_full,
    piles_start_row_by_row,
    row_lies_apart,
    started,
)
from cardproof_proofs.theorems.family.records import (
    has_the_cards,
    is_exact,
    keeps_bottoms,
    stands_for,
)
from cardproof_proofs.theorems.family.tactics import of_any_table_with_members, prove_with_members
from cardproof_spec.canfield.cards import is_card, rank
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or

_COLOURS: Final = (0, 1)


def _twins(row: Int, colour: Int) -> list[Int]:
    return [If(colour == 0, row + suit, row + suit + 1) for suit in (0, 2)]


@opaque
def held_twins(time: Int, row: Int, colour: Int) -> Int:
    return how_many(is_placed(time, card) for card in _twins(row, colour))


@opaque
def built_twins(time: Int, row: Int, colour: Int) -> Int:
    return how_many(is_built(time, card) for card in _twins(row, colour))


def _ends_in(time: Int, top: Int, row: Int, colour: Int) -> Bool:
    is_there = And(code.row_of_card(top) == row, code.colour_of(top) == colour)
    return And(ends_a_pile(time, NO_ZONE, top), is_there)


@lemma
def _has_a_parent(time: Int, row: Int, colour: Int, card: Int) -> Fact:
    """At each table, a built card lies on a card of the next rank and the other colour."""
    zone, slot = ZONE(time, card), SLOT(time, card)
    parents = (
        And(ZONE(time, each) == zone, SLOT(time, each) == slot - 1, Not(is_top(time, each)))
        for each in _twins(code.above(row), 1 - colour)
    )
    is_ours = And(is_card(card), rank(card) == rank(row), code.colour_of(card) == colour)
    given = And(START.alternates, is_row(row), is_ours, is_built(time, card))
    by = [numbered(row), numbered(card), slot_is_valid(time, zone, slot - 1)]
    return of_any_table_with_members(time, Implies(given, Or(*parents)), by)


@lemma
def _each_twin_has_its_own_parent(time: Int, row: Int, colour: Int, top: Int) -> Fact:
    """The built cards of a rank and colour are no more than their covered parents."""
    parents = code.above(row), 1 - colour
    given = And(is_in_play(time), START.alternates, is_row(row), Between(0, colour, 1))
    by = [whole_row(row), row_lies_apart(time, row), *map(numbered, cards_of(row))]
    by += [_has_a_parent(time, row, colour, card) for card in _twins(row, colour)]
    ends = _ends_in(time, top, *parents)
    is_a_parent = prove_with_members(
        Implies(ends, Or(*(top == each for each in _twins(*parents)))), [numbered(top)]
    )
    fit = built_twins(time, row, colour) + If(ends, 1, 0) <= held_twins(time, *parents)
    return prove_with_members(Implies(given, fit), [*by, is_a_parent], [built_twins, held_twins])


@lemma
def _colours_make_up_a_rank(time: Int, row: Int) -> Fact:
    """At each table, a rank's placed and built cards are those of its two colours."""
    placed = [held_twins(time, row, colour) for colour in _COLOURS]
    lying = [built_twins(time, row, colour) for colour in _COLOURS]
    claim = And(
        sum(placed) == held(time, NO_ZONE, row),
        sum(lying) == built(time, NO_ZONE, row),
        *(some <= every for some, every in zip(lying, placed, strict=True)),
    )
    return prove_with_members(claim, [], [held, built, held_twins, built_twins])


@lemma
def _counts(here: Position, time: Int, row: Int, colour: Int) -> Fact:
    """A record that stands for a table has the true count of the placed cards of each rank and
    colour and, while it keeps the bottoms, of the built ones.
    """
    by = [whole_row(row), *(has_the_cards.at(here, time, card) for card in cards_of(row))]
    lying = code.in_pair(here.tableau & ~here.bottoms, row, colour)
    claim = And(
        code.in_pair(here.tableau, row, colour) == held_twins(time, row, colour),
        Implies(keeps_bottoms(here), lying == built_twins(time, row, colour)),
    )
    given = And(stands_for(here, time), is_row(row))
    return of_any_table_with_members(time, Implies(given, claim), by, [held_twins, built_twins])


@lemma
def _piles_needed(here: Position, time: Int, row: Int, top: Int) -> Fact:
    """If a record stands for a table, at least as many piles really start at a rank or a lower one
    as counting by colour says are needed there.

    There is one more if a pile ends just above one of those ranks, where the counts leave no room.
    """
    own, colour = code.row_of_card(top), code.colour_of(top)
    is_spare = And(
        ends_a_pile(time, NO_ZONE, top),
        code.below(own) <= row,
        held_twins(time, own, colour) <= held_twins(time, code.below(own), 1 - colour),
    )
    needed = code.piles_by_colour(here.tableau, row) + If(is_spare, 1, 0)
    given = And(stands_for(here, time), START.alternates, is_row(row))
    return prove(
        Implies(given, needed <= started(time, NO_ZONE, row, rank(row))),
        [
            *(code.piles_by_colour.equation(here.tableau, each) for each in (row, row - 4)),
            *(code.orphans.equation(here.tableau, row, each) for each in _COLOURS),
            *(_counts(here, time, at, each) for at in (row, code.above(row)) for each in _COLOURS),
            *(_each_twin_has_its_own_parent(time, row, each, top) for each in _COLOURS),
            *map(numbered, (row, top, own)),
            _colours_make_up_a_rank(time, row),
            each_card_starts_a_pile_or_has_a_parent(time, NO_ZONE, row, top),
            piles_start_row_by_row(time, NO_ZONE, row, rank(row)),
        ],
        measure=[row],
        given=[{row: code.below(row)}],  # the piles that start at the lower ranks
    )


@derived
def counting_twins_finds_every_top_and_space(
    here: Position, time: Int, row: Int, colour: Int, top: Int
) -> Fact:
    """There is room in each rank and colour that ends a pile, and in all if there is a space."""
    children = code.below(row), 1 - colour
    given = And(
        stands_for(here, time),
        Not(is_exact(here)),
        START.alternates,
        is_row(row),
        Between(0, colour, 1),
        Or(_ends_in(time, top, row, colour), piles(time) < START.most_piles),
    )
    return prove(
        Implies(given, code.pair_has_room(here, row, colour)),
        [
            piles_are_few_or_full(here, time),
            code.pair_has_room.equation(here, row, colour),
            code.keeps_bottoms.equation(here.kind, here.reserve),
            any_play.numbering(13, 0),
            *map(numbered, (row, code.below(row))),
            _counts(here, time, row, colour),
            _counts(here, time, *children),
            _each_twin_has_its_own_parent(time, *children, top),
            _piles_needed(here, time, 48, top),
            piles_start_row_by_row(time, NO_ZONE, 48, 13),
        ],
    )
