"""A record that keeps its moves follows the play's next move."""

from typing import Final

from cardproof_proofs.canfield.symbols import (
    CARD,
    KIND,
    LENGTH,
    SLOT,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    ZONE,
    has_move,
    table,
)
from cardproof_proofs.family.code import code, named
from cardproof_proofs.family.machine import START, Position, with_sizes
from cardproof_proofs.family.tables import ANY_CARD, is_bottom, is_placed, is_up
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, uses
from cardproof_proofs.reading.words import has
from cardproof_proofs.theorems.family import talon
from cardproof_proofs.theorems.family.cards import goes_up_in_order, numbered
from cardproof_proofs.theorems.family.piles import (
    counting_finds_every_top_and_space,
    no_top_is_taken_for_covered,
    shares_a_pile,
)
from cardproof_proofs.theorems.family.records import (
    has_the_cards,
    has_the_sizes,
    is_exact,
    keeps_bottoms,
    stands_for,
)
from cardproof_proofs.theorems.family.tactics import of_any_move_with_members
from cardproof_proofs.theorems.family.twins import counting_twins_finds_every_top_and_space
from cardproof_spec.canfield.table import RESERVE, TALON
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or

CARD_MOVES: Final = range(TO_FOUNDATION, TO_TABLEAU + 1)
_RISES: Final = range(TO_FOUNDATION, TO_FOUNDATION + 1)
_PLACINGS: Final = range(TO_TABLEAU, TO_TABLEAU + 1)


def _is_seen(here: Position, time: Int) -> Bool:
    """The record's game has the move. Dealing, and most moves of a counted tableau, are none."""
    card = CARD(time)
    is_replaced = And(is_bottom(time, card), keeps_bottoms(here))
    matters = Or(is_exact(here), Not(is_placed(time, card)), is_replaced)
    return Or(KIND(time) == TO_FOUNDATION, And(KIND(time) == TO_TABLEAU, matters))


def _taken(here: Position, time: Int) -> Position:
    zone, slot = table(time).place(CARD(time))
    return with_sizes(
        here,
        here.reserve - If(zone == RESERVE, 1, 0),
        here.talon - If(zone == TALON, 1, 0),
        If(zone == TALON, slot, here.waste),
        If(zone == TALON, code.redeals_to_reach(here, slot), here.redeals),
    )


def _target(here: Position, time: Int) -> Int:
    exact = If(LENGTH(time, TARGET(time)) == 0, named("SPACE"), table(time).top(TARGET(time)))
    placed = If(is_exact(here), exact, named("ANY_PILE"))
    return If(KIND(time) == TO_FOUNDATION, named("FOUNDATION"), placed)


def result(here: Position, time: Int) -> Position:
    """The position that the checker looks up for the play's move."""
    meaning = code.leads_in.equation(_taken(here, time), CARD(time), _target(here, time))
    ((*parts, _),) = uses(code.is_present(here, 0).decl(), meaning)
    return Position(*parts)


@lemma
def _each_tableau_card_is_tried(here: Position, last: Int, card: Int) -> Fact:
    """If the checker's loop over the cards up to `last` passes, the set keeps the moves of each of
    them that is in the tableau or may come back.
    """
    may_move = Or(has(here.tableau, card), code.may_come_back(here, card))
    given = And(code.keeps_tableau(here, last), Between(0, card, last), may_move)
    return prove(
        Implies(given, code.keeps_card(here, here, card)),
        [code.keeps_tableau.equation(here, last)],
        measure=[last],
        given=[{last: last - 1}],  # the rest of the loop, from the card before
    )


@lemma
def _each_talon_card_is_tried(here: Position, time: Int, since: Int, place: Int) -> Fact:
    """If a record stands for a table, and the checker's loop over the talon from place `since` on
    passes, the set keeps the moves of each card there that dealing reaches within the passes.
    """
    slot, redeals = talon.slot_after(time, since), code.redeals_to_reach(here, place)
    given = And(
        stands_for(here, time),
        code.keeps_talon(here, since, slot),
        Between(0, since, place),
        place < here.talon,
        redeals < START.passes,
        code.deals_to(here.talon, here.waste, here.redeals, place + 1, redeals),
    )
    taken = with_sizes(here, here.reserve, here.talon - 1, place, redeals)
    return prove(
        Implies(given, code.keeps_card(here, taken, table(time).at(TALON, place))),
        [
            code.keeps_talon.equation(here, since, slot),
            talon.has_a_first_slot(time, since),
            talon.the_checker_finds_each_talon_card(here, time, since, slot),
        ],
        measure=[place - since],
        given=[{since: since + 1}],  # the rest of the loop, from the next place
    )


@lemma
def _a_card_that_comes_back_may(here: Position, time: Int) -> Fact:
    """If a record stands for a table, and the play takes a card back, the checker allows that."""
    card, upper = CARD(time), code.above(CARD(time))
    return of_any_move_with_members(
        time,
        Implies(And(stands_for(here, time), is_up(time, card)), code.may_come_back(here, card)),
        [
            code.may_come_back.equation(here, card),
            numbered(card),
            *(has_the_cards.at(here, time, each) for each in (card, upper)),
        ],
        kinds=CARD_MOVES,
    )


@derived
def the_moved_card_is_tried(here: Position, time: Int) -> Fact:
    """The checker tries the card that the play moves next, however much dealing came first."""
    card = CARD(time)
    place = SLOT(time, card)
    redeals = code.redeals_to_reach(here, place)
    reaches = And(
        redeals < START.passes,
        code.deals_to(here.talon, here.waste, here.redeals, place + 1, redeals),
    )
    in_reach = of_any_move_with_members(
        time,
        Implies(And(has_the_sizes(here, time), ZONE(time, card) == TALON), reaches),
        reveal=[code.redeals_to_reach, code.deals_to],
        kinds=CARD_MOVES,
    )
    return of_any_move_with_members(
        time,
        Implies(
            And(stands_for(here, time), code.keeps_moves(here)),
            code.keeps_card(here, _taken(here, time), card),
        ),
        [
            in_reach,
            _a_card_that_comes_back_may(here, time),
            code.keeps_moves.equation(here),
            has_the_cards.at(here, time, card),
            talon.reserve_card(time, here.reserve - 1),
            _each_tableau_card_is_tried(here, 51, card),
            _each_talon_card_is_tried(here, time, 0, place),
        ],
        kinds=CARD_MOVES,
    )


def _room(here: Position, time: Int, row: Int, colour: Int, top: Int) -> list[Fact]:
    return [
        code.may_end_in.equation(here, row, colour),
        counting_finds_every_top_and_space(here, time, row, top),
        counting_twins_finds_every_top_and_space(here, time, row, colour, top),
    ]


@derived
def the_move_is_tried(here: Position, taken: Position, time: Int) -> Fact:
    """Among a card's moves, the checker tries the one that the play makes."""
    card, top = CARD(time), table(time).top(TARGET(time))
    row = code.row_of_card(card)
    given = And(stands_for(here, time), code.keeps_card(here, taken, card), _is_seen(here, time))
    claim = Implies(given, code.leads_in(taken, card, _target(here, time)))
    by = [
        code.keeps_card.equation(here, taken, card),
        has_the_cards.at(here, time, card),
        no_top_is_taken_for_covered(here, time, card),
        numbered(card),
    ]
    rise = [
        code.may_rise.equation(here, card),
        goes_up_in_order(time, card),
        has_the_cards.at(here, time, code.below(card)),
        *_room(here, time, row, code.colour_of(card), card),
    ]
    by_rank = [numbered(row), numbered(top)]
    counted = [*by_rank, *_room(here, time, code.above(row), 1 - code.colour_of(card), top)]
    exact = [
        *by_rank,
        code.keeps_placings.equation(here, taken, card),
        code.may_start_a_pile.equation(here, card),
        code.keeps_build.equation(here, taken, card, top),
        code.fits.equation(card, top),
        has_the_cards.at(here, time, top),
        no_top_is_taken_for_covered(here, time, top),
        shares_a_pile(here, time, card, top, 52),
    ]
    cases = [
        of_any_move_with_members(time, claim, by + rise, kinds=_RISES),
        of_any_move_with_members(time, Implies(is_exact(here), claim), by + exact, kinds=_PLACINGS),
        of_any_move_with_members(
            time, Implies(Not(is_exact(here)), claim), by + counted, kinds=_PLACINGS
        ),
    ]
    return prove(Implies(has_move(time), claim), cases)


@derived
def an_unseen_move_changes_no_record(here: Position, time: Int) -> Fact:
    """A record that stands for a table stands for the next, if its game does not have the move."""
    given = And(has_move(time), stands_for(here, time), Not(_is_seen(here, time)))
    cards = has_the_cards.proved(
        given,
        (here, time + 1),
        lambda claim: of_any_move_with_members(
            time, claim, [has_the_cards.at(here, time, ANY_CARD)]
        ),
    )
    sizes = of_any_move_with_members(
        time, Implies(given, has_the_sizes(here, time + 1)), reveal=[code.deals_to]
    )
    return prove(Implies(given, stands_for(here, time + 1)), [cards, sizes])


@derived
def the_result_stands_for_the_next_table(here: Position, time: Int) -> Fact:
    """The position that the checker looks up for a move stands for the table after it."""
    card, after = CARD(time), result(here, time)
    given = And(has_move(time), stands_for(here, time), _is_seen(here, time))
    by = [
        has_the_cards.at(here, time, card),
        talon.reserve_card(time, here.reserve - 1),
        numbered(table(time).top(TARGET(time))),
    ]
    cards = has_the_cards.proved(
        given,
        (after, time + 1),
        lambda claim: of_any_move_with_members(
            time, claim, [*by, has_the_cards.at(here, time, ANY_CARD)], kinds=CARD_MOVES
        ),
    )
    sizes = of_any_move_with_members(
        time,
        Implies(given, has_the_sizes(after, time + 1)),
        by,
        [code.deals_to, code.redeals_to_reach],
        CARD_MOVES,
    )
    return prove(Implies(given, stands_for(after, time + 1)), [cards, sizes])


@derived
def a_record_follows_the_next_move(here: Position, time: Int) -> Fact:
    """If a record keeps its moves, it or a present position stands for the next table."""
    after, taken = result(here, time), _taken(here, time)
    return prove(
        Implies(
            And(has_move(time), stands_for(here, time), code.keeps_moves(here)),
            Or(
                stands_for(here, time + 1),
                And(stands_for(after, time + 1), code.is_present(after, here.kind)),
            ),
        ),
        [
            the_moved_card_is_tried(here, time),
            the_move_is_tried(here, taken, time),
            code.leads_in.equation(taken, CARD(time), _target(here, time)),
            an_unseen_move_changes_no_record(here, time),
            the_result_stands_for_the_next_table(here, time),
        ],
    )
