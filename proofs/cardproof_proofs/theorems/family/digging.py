"""No play is won from a table that a buried record covers."""

from typing import NamedTuple

from cardproof_proofs.canfield import any_play
from cardproof_proofs.canfield.symbols import (
    AT,
    CARD,
    KIND,
    LENGTH,
    MOVES_PLAYED,
    REDEALS,
    SLOT,
    TARGET,
    TO_FOUNDATION,
    TO_TABLEAU,
    WASTE,
    ZONE,
    has_move,
    is_in_play,
    table,
)
from cardproof_proofs.family.code import code, named
from cardproof_proofs.family.machine import START, Position
from cardproof_proofs.family.tables import ANY_CARD, NO_ZONE, ForEveryCard, is_up, piles
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, recursive, uses
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.reading.words import EMPTY, has
from cardproof_proofs.theorems.family import start, talon
from cardproof_proofs.theorems.family.cards import goes_up_in_order, is_next, numbered, turning
from cardproof_proofs.theorems.family.moves import CARD_MOVES
from cardproof_proofs.theorems.family.piles import (
    bounds,
    ends_a_pile,
    is_counted,
    no_tableau_has_fewer_piles,
)
from cardproof_proofs.theorems.family.records import (
    a_look_up_finds_a_buried_record,
    has_the_cards,
    stands_for,
)
from cardproof_proofs.theorems.family.tactics import (
    of_any_move_with_members,
    of_any_table_with_members,
    prove_with_members,
    with_members,
)
from cardproof_proofs.theorems.family.talon import front
from cardproof_spec.canfield.cards import is_card, rank, rank_above
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.canfield.table import RESERVE, TALON, is_tableau
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Not, Or


class Buried(NamedTuple):
    founded: Word
    waste: Word
    stock: Word
    reserve: Int


@ForEveryCard
def hides(founded: Word, hidden: Word, unsure: Word, time: Int, skipped: Int, card: Int) -> Bool:
    is_unplayed = Not(Or(is_up(time, card), is_counted(time, skipped, card)))
    return And(
        Implies(has(founded, card), is_up(time, card)),
        Implies(has(hidden, card), is_unplayed),
        Implies(is_unplayed, Or(has(hidden, card), has(unsure, card))),
    )


@lemma
def _is_blocked(
    founded: Word, hidden: Word, unsure: Word, time: Int, skipped: Int, steps: Int, card: Int
) -> Fact:
    """If `hides` holds of a table, a card that is higher in its suit than a hidden one is neither
    up nor next to go up.
    """
    sets, below = (founded, hidden, unsure, time, skipped), code.below(card)
    fewer = hidden | code.higher(hidden, steps - 1)
    given = And(
        is_in_play(time), hides(*sets), is_card(card), has(code.higher(hidden, steps), card)
    )
    goal = Implies(given, Not(Or(is_up(time, card), is_next(time, card))))
    unfolded = Implies(
        And(is_card(card), has(code.higher(hidden, steps), card)),
        And(steps > 0, has(code.turned(fewer) & ~START.bases, card)),
    )
    by = [
        prove(unfolded, with_members(has(EMPTY, card), [code.higher.equation(hidden, steps)])),
        turning(fewer, card),
        numbered(card),
        hides.at(*sets, below),
        goes_up_in_order(time, card),
    ]
    return prove(
        goal,
        with_members(goal, by),
        measure=[steps],
        given=[
            # the card below, which is one step nearer to a hidden card
            {steps: steps - 1, card: below},
        ],
    )


def _has_somewhere_to_go(time: Int, skipped: Int, card: Int, top: Int) -> Bool:
    fits = And(ends_a_pile(time, skipped, top), rank(top) == rank_above(rank(card)))
    return And(
        is_in_play(time),
        is_card(card),
        Or(piles(time, skipped) < START.most_piles, is_next(time, card), fits),
    )


@derived
def a_card_with_somewhere_to_go_can_be_played(
    founded: Word, hidden: Word, unsure: Word, time: Int, skipped: Int, card: Int, top: Int
) -> Fact:
    """Digging allows the play of a card that can go up, into a space or on a pile."""
    sets, row = (founded, hidden, unsure, time, skipped), code.row_of_card(card)
    barred, needed = hidden | founded, code.higher(hidden, 12) & ~(hidden | unsure)
    given = And(hides(*sets), _has_somewhere_to_go(time, skipped, card, top))
    bounded = bounds.proved(
        given,
        (barred, needed, time, skipped),
        lambda claim: prove_with_members(
            claim, [hides.at(*sets, ANY_CARD), _is_blocked(*sets, 12, ANY_CARD)]
        ),
    )
    return prove(
        Implies(given, code.can_play(card, founded, hidden, unsure)),
        [
            bounded,
            code.can_play.equation(card, founded, hidden, unsure),
            of_any_table_with_members(time, piles(time, skipped) <= START.most_piles),
            _is_blocked(*sets, 12, card),
            *map(numbered, (card, row, top)),
            no_tableau_has_fewer_piles(barred, needed, named("NO_ROW"), time, skipped, top),
            no_tableau_has_fewer_piles(barred, needed, code.above(row), time, skipped, top),
        ],
    )


@ForEveryCard
def lies_as(founded: Word, waste: Word, stock: Word, split: Int, time: Int, card: Int) -> Bool:
    """The waste's cards began before slot `split`. Those of the stock may have been dealt since."""
    first, is_in_talon = SLOT(0, card), ZONE(time, card) == TALON
    is_left = And(
        ZONE(0, card) == TALON, first >= split, Implies(first >= front(time), is_in_talon)
    )
    return And(
        Implies(has(founded, card), is_up(time, card)),
        Implies(has(waste, card), And(is_in_talon, SLOT(time, card) < WASTE(time), first < split)),
        Implies(has(stock, card), is_left),
        Implies(is_in_talon, Or(has(waste, card), has(stock, card))),
    )


def _is_last_pass(time: Int) -> Bool:
    """Of a game in which no card comes back."""
    is_last = And(START.limits_passes, REDEALS(time) + 1 >= START.passes)
    return And(is_in_play(time), is_last, Not(START.take_back))


def covers(record: Buried, split: Int, time: Int) -> Bool:
    return And(
        _is_last_pass(time),
        record.reserve == LENGTH(time, RESERVE),
        lies_as(*record[:3], split, time),
    )


def _cards_lie(record: Buried, split: Int, time: Int, card: Int) -> Fact:
    return lies_as.at(*record[:3], split, time, card)


def question(here: Position) -> tuple[Buried, Int]:
    """The buried record that the checker looks up for a position, and its split."""
    meaning = code.is_dropped.equation(here)
    (sought,) = uses(code.has_buried(EMPTY, EMPTY, EMPTY, 0).decl(), meaning)
    count = If(here.waste < here.talon, here.waste, here.talon)
    return Buried(*sought), code.slot_after(here.tableau | here.founded, count)


@derived
def a_dropped_record_is_covered(here: Position, time: Int) -> Fact:
    """If digging drops a record, a present buried record covers any table that it stands for."""
    (record, split), meaning = question(here), code.is_dropped.equation(here)
    count = If(here.waste < here.talon, here.waste, here.talon)
    given = And(stands_for(here, time), code.is_dropped(here))
    last = of_any_table_with_members(
        time,
        Implies(given, And(_is_last_pass(time), count <= WASTE(time))),
        [meaning],
        [code.deals_to],
    )
    by = [
        last,
        talon.the_slot_after(here, time, count),
        talon.has_a_first_slot(time, count - 1),
        talon.no_card_returns_to_the_reserve_or_the_talon(time, ANY_CARD),
        talon.the_talon_keeps_its_order(time, ANY_CARD, AT(time, TALON, count - 1)),
        has_the_cards.at(here, time, ANY_CARD),
    ]
    cards = lies_as.proved(
        given, (*record[:3], split, time), lambda claim: of_any_table_with_members(time, claim, by)
    )
    return prove(
        Implies(given, And(code.has_buried(*record), covers(record, split, time))),
        [meaning, last, cards],
    )


@lemma
def _the_front_moves_on(time: Int) -> Fact:
    """A move in the last pass stays in that pass, and does not move the stock's front back."""
    next_card = AT(time + 1, TALON, WASTE(time + 1))
    return of_any_move_with_members(
        time,
        Implies(_is_last_pass(time), And(_is_last_pass(time + 1), front(time + 1) >= front(time))),
        [
            talon.the_stock_starts_at_the_front(time, next_card),
        ],
    )


def _takes_from_waste(record: Buried, time: Int) -> Bool:
    is_card_move = Or(KIND(time) == TO_FOUNDATION, KIND(time) == TO_TABLEAU)
    return And(is_card_move, has(record.waste, CARD(time)))


@lemma
def _other_moves_keep_the_cards(record: Buried, split: Int, time: Int) -> Fact:
    """If a buried record covers a table, the cards still lie as it says after any move that takes
    no card of its waste.
    """
    given = And(has_move(time), covers(record, split, time), Not(_takes_from_waste(record, time)))
    by = [
        _the_front_moves_on(time),
        _cards_lie(record, split, time, ANY_CARD),
        _cards_lie(record, split, time, CARD(time)),
        talon.the_stock_starts_at_the_front(time, ANY_CARD),
        talon.the_talon_keeps_its_order(time, ANY_CARD, CARD(time)),
    ]
    return lies_as.proved(
        given,
        (*record[:3], split, time + 1),
        lambda claim: of_any_move_with_members(time, claim, by),
    )


@lemma
def _hidden_with_the_reserve(record: Buried, split: Int, time: Int, skipped: Int) -> Fact:
    """If a table's cards lie as a record says and it has the record's reserve, then `hides` holds
    with the record's waste and reserve hidden and its stock unsure.

    The record's reserve may also have the card that has just filled the zone `skipped`.
    """
    left = LENGTH(time, RESERVE)
    has_filled = And(
        is_tableau(skipped),
        LENGTH(time, skipped) == 1,
        AT(time, skipped, 0) == AT(0, RESERVE, left),
        record.reserve == left + 1,
        record.reserve <= LENGTH(0, RESERVE),
    )
    given = And(
        is_in_play(time),
        lies_as(*record[:3], split, time),
        Or(And(skipped == NO_ZONE, record.reserve == left), has_filled),
    )
    hidden = record.waste | START.reserve_bottom(record.reserve)
    by = [_cards_lie(record, split, time, ANY_CARD), talon.reserve_cards(time, ANY_CARD)]
    return hides.proved(
        given,
        (record.founded, hidden, record.stock, time, skipped),
        lambda claim: of_any_table_with_members(time, claim, by),
    )


def _target_top(time: Int) -> Int:
    return table(time).top(TARGET(time))


@lemma
def _a_loose_card_goes_somewhere(time: Int) -> Fact:
    """A card that the play moves has a space, is next to go up, or has a top of the next rank."""
    return of_any_move_with_members(
        time, _has_somewhere_to_go(time, NO_ZONE, CARD(time), _target_top(time)), kinds=CARD_MOVES
    )


@derived
def digging_allows_each_play_from_the_reserve(record: Buried, split: Int, time: Int) -> Fact:
    """When the reserve's top is played or fills a space, digging allows that step."""
    reserve, source = record.reserve, ZONE(time, CARD(time))
    card, hidden = START.reserve_card(reserve - 1), record.waste | START.reserve_bottom(reserve)
    sets = record.founded, hidden, record.stock
    shrinks = And(reserve == LENGTH(time, RESERVE), LENGTH(time + 1, RESERVE) != reserve)
    fills = And(
        is_tableau(source),
        LENGTH(time + 1, source) == 1,
        AT(time + 1, source, 0) == AT(0, RESERVE, reserve - 1),
        reserve <= LENGTH(0, RESERVE),
        piles(time + 1, source) < START.most_piles,
        is_card(card),
    )
    is_played = And(KIND(time) >= TO_FOUNDATION, card == CARD(time))
    how = of_any_move_with_members(
        time,
        Implies(
            shrinks,
            And(reserve > 0, LENGTH(time + 1, RESERVE) == reserve - 1, Or(is_played, fills)),
        ),
        [talon.reserve_card(time, reserve - 1)],
    )
    given = And(has_move(time), covers(record, split, time), lies_as(*record[:3], split, time + 1))
    return prove(
        Implies(
            And(given, shrinks),
            And(reserve > 0, LENGTH(time + 1, RESERVE) == reserve - 1, code.can_play(card, *sets)),
        ),
        [
            how,
            any_play.has_a_kind(time),
            _a_loose_card_goes_somewhere(time),
            _hidden_with_the_reserve(record, split, time, NO_ZONE),
            _hidden_with_the_reserve(record, split, time + 1, source),
            a_card_with_somewhere_to_go_can_be_played(
                *sets, time, NO_ZONE, card, _target_top(time)
            ),
            a_card_with_somewhere_to_go_can_be_played(*sets, time + 1, source, card, card),
        ],
    )


@lemma
def _last_slot(cards: Word, since: Int, slot: Int) -> Fact:
    """`last_slot` finds the last slot up to `since` with one of the cards, or a negative number."""
    last = code.last_slot(cards, since)
    return prove(
        And(
            last <= since,
            Implies(last >= 0, has(cards, START.talon_card(last))),
            Implies(And(Between(0, slot, since), has(cards, START.talon_card(slot))), slot <= last),
        ),
        [code.last_slot.equation(cards, since)],
        measure=[since + 1],
        given=[{since: since - 1}],  # the rest of the search, from the slot before
    )


def _top_slot(record: Buried) -> Int:
    return code.last_slot(record.waste, START.talon - 1)


def _left(record: Buried, slot: Int) -> Word:
    return record.stock & ~START.talon_before(slot)


def _hidden(record: Buried, slot: Int) -> Word:
    return record.waste | START.reserve_bottom(record.reserve) | _left(record, slot)


def _is_a_way(record: Buried, top: Int, slot: Int) -> Bool:
    return And(
        Or(slot >= START.talon, has(record.stock, START.talon_card(slot))),
        code.can_play(START.talon_card(top), record.founded, _hidden(record, slot), EMPTY),
    )


@recursive(lambda record, top, slot: [START.talon - slot])
def _first_way(record: Buried, top: Int, slot: Int) -> Int:
    is_it = Or(slot >= START.talon, _is_a_way(record, top, slot))
    return If(is_it, slot, _first_way(record, top, slot + 1))


def _dug(record: Buried, top: Int, since: Int) -> Buried:
    waste = record.waste & ~code.alone(START.talon_card(top))
    return record._replace(waste=waste, stock=_left(record, _first_way(record, top, since)))


@lemma
def _the_first_way_is_taken(record: Buried, top: Int, since: Int, slot: Int) -> Fact:
    """If the checker's loop over the stock from `since` on passes, and a slot there is a way, then
    the first way is no later, and the set has the buried record that it leads to.
    """
    given = And(
        code.keeps_waste(*record, top, since),
        Between(since, slot, START.talon),
        _is_a_way(record, top, slot),
    )
    return prove(
        Implies(
            given,
            And(code.has_buried(*_dug(record, top, since)), _first_way(record, top, since) <= slot),
        ),
        [code.keeps_waste.equation(*record, top, since), _first_way.equation(record, top, since)],
        measure=[slot - since],
        given=[{since: since + 1}],  # the rest of the loop, from the next slot
    )


@derived
def digging_allows_each_play_from_the_waste(record: Buried, split: Int, time: Int) -> Fact:
    """When a card of a buried record's waste is played, a present record covers the next table."""
    card, top, next_card = CARD(time), _top_slot(record), START.talon_card(front(time))
    given = And(has_move(time), covers(record, split, time), _takes_from_waste(record, time))
    is_the_top = And(
        talon.in_talon(time, card),
        SLOT(time, card) == WASTE(time) - 1,
        SLOT(0, card) < split,
        LENGTH(time + 1, RESERVE) == record.reserve,
    )
    taken = of_any_move_with_members(
        time, Implies(given, is_the_top), [_cards_lie(record, split, time, card)], kinds=CARD_MOVES
    )
    found = of_any_table_with_members(
        time,
        Implies(given, And(top >= 0, START.talon_card(top) == card)),
        [
            taken,
            _last_slot(record.waste, START.talon - 1, SLOT(0, card)),
            *map(start.has_the_talon, (top, SLOT(0, card))),
            talon.no_card_returns_to_the_reserve_or_the_talon(time, card),
            _cards_lie(record, split, time, START.talon_card(top)),
            talon.the_talon_keeps_its_order(time, card, START.talon_card(top)),
        ],
    )
    known = [
        taken,
        _cards_lie(record, split, time, ANY_CARD),
        talon.the_talon_keeps_its_order(time, ANY_CARD, card),
        talon.the_stock_starts_at_the_front(time, ANY_CARD),
    ]
    sets = record.founded, _hidden(record, front(time)), EMPTY, time, NO_ZONE
    hidden = hides.proved(
        given,
        sets,
        lambda claim: of_any_table_with_members(
            time, claim, [*known, talon.reserve_cards(time, ANY_CARD)]
        ),
    )
    is_stock = of_any_table_with_members(
        time,
        Implies(given, Or(front(time) == START.talon, has(record.stock, next_card))),
        [talon.has_a_first_slot(time, WASTE(time)), _cards_lie(record, split, time, next_card)],
    )
    dug, way = _dug(record, top, 0), _first_way(record, top, 0)
    closed = And(given, code.is_buried(*record))
    present = prove(
        Implies(closed, And(code.has_buried(*dug), way <= front(time))),
        [
            found,
            hidden,
            is_stock,
            code.is_buried.equation(*record),
            talon.the_stock_starts_at_the_front(time, card),
            _a_loose_card_goes_somewhere(time),
            a_card_with_somewhere_to_go_can_be_played(*sets, card, _target_top(time)),
            _the_first_way_is_taken(record, top, 0, front(time)),
        ],
    )
    goes_on = prove(Implies(closed, way <= front(time)), [present])
    by = [*known, found, goes_on, _the_front_moves_on(time)]
    cards = lies_as.proved(
        closed,
        (*dug[:3], split, time + 1),
        lambda claim: of_any_move_with_members(time, claim, by, kinds=CARD_MOVES),
    )
    return prove(
        Implies(closed, And(code.has_buried(*dug), covers(dug, split, time + 1))),
        [present, cards, taken, _the_front_moves_on(time)],
    )


@derived
def digging_drops_no_win(record: Buried, split: Int, time: Int) -> Fact:
    """No play is won after a table that a buried record of an accepted loss covers."""
    top, meaning = _top_slot(record), code.is_buried.equation(*record)
    given = And(code.is_buried(*record), covers(record, split, time))
    cards_left = of_any_table_with_members(
        time,
        Implies(given, foundation_cards(table(time)) < 52),
        [
            meaning,
            _last_slot(record.waste, START.talon - 1, 0),
            start.has_the_talon(top),
            _cards_lie(record, split, time, START.talon_card(top)),
        ],
    )
    dug, shorter = _dug(record, top, 0), record._replace(reserve=record.reserve - 1)
    return prove(
        Implies(And(code.holds(), given), foundation_cards(table(MOVES_PLAYED)) < 52),
        [
            cards_left,
            meaning,
            _the_front_moves_on(time),
            _other_moves_keep_the_cards(record, split, time),
            digging_allows_each_play_from_the_reserve(record, split, time),
            digging_allows_each_play_from_the_waste(record, split, time),
            *(a_look_up_finds_a_buried_record(*each) for each in (dug, shorter)),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the move takes no card of the record's waste or reserve
            {record: record, time: time + 1},
            # it takes the top of the record's waste
            {record: dug, time: time + 1},
            # it takes the reserve's top, or fills a space with it
            {record: shorter, time: time + 1},
        ],
    )
