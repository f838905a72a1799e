"""Digging drops no position from which the play can be followed to a win."""

from typing import NamedTuple

import z3

from cardproof_proofs.canfield.symbols import MOVES_PLAYED, has_move
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import in_each_case, lemma, opaque, prove, together
from cardproof_proofs.logic.terms import Row, Word
from cardproof_proofs.loss.code import code, constant
from cardproof_proofs.loss.following import (
    card_at,
    first_slot,
    follows,
    is_ready,
    next_place,
    rises_at,
    step,
    talon_at,
)
from cardproof_proofs.loss.loose_game import Cards, allows, is_valid
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.sets import ALL, is_single, meets, within
from cardproof_proofs.reading.machine import entry
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.layout.loosening import a_move_plays_one_card
from cardproof_proofs.theorems.loss.reductions.playable import a_card_that_is_played_is_playable
from cardproof_proofs.theorems.loss.tables import counting, first_piles
from cardproof_proofs.theorems.loss.tables.first_piles import (
    talon_slots,
    the_checker_has_the_first_table,
    the_deal,
)
from cardproof_proofs.theorems.loss.tables.reach import reach_is_the_stock_closure
from cardproof_proofs.theorems.loss.tables.talon import a_dealt_card_is_taken_from_its_place
from cardproof_spec.logic import And, Between, Bool, Either, If, Implies, Int, Not, Or

_APPLIES = And(Not(START.redeals), START.free == 0, START.at_most == 51)


class _Dig(NamedTuple):
    """What digging knows: the foundations and the talon of the position that it began with."""

    founded: Word
    talon: Word


class _Stage(NamedTuple):
    """Slots of the first talon: the first waste is left up to `waste`, nothing is left from there
    up to `stock`, and nothing is dealt from `undealt` on.
    """

    waste: Int
    stock: Int
    undealt: Int


def _left(time: Int, slot: Int) -> Int:
    return size(START.talon_before(slot) & talon_at(time))


@opaque
def _is_at(dig: _Dig, time: Int, stage: _Stage) -> Bool:
    talon = talon_at(time)
    return And(
        Between(0, stage.waste, stage.undealt),
        Between(stage.stock, stage.undealt, START.dealt_size),
        within(dig.talon, START.dealt),
        within(
            talon, dig.talon & (START.talon_before(stage.waste) | ~START.talon_before(stage.stock))
        ),
        within(
            dig.talon & (START.talon_before(stage.waste) | ~START.talon_before(stage.undealt)),
            talon,
        ),
        Or(next_place(time) < 0, next_place(time) >= _left(time, stage.undealt) - 1),
    )


@lemma
def _an_earlier_stock_will_do(dig: _Dig, time: Int, stage: _Stage, stock: Int) -> Fact:
    """If the play is at a stage, the stage's slots are in range, and the play is also at the stage
    with any earlier `stock`.
    """
    earlier = stage._replace(stock=stock)
    return prove(
        Implies(
            And(_is_at(dig, time, stage), stock <= stage.stock),
            And(_is_at(dig, time, earlier), stage.stock <= 34, stage.waste >= 0),
        ),
        [
            *(_is_at.equation(dig, time, each) for each in (stage, earlier)),
            talon_slots(stock, stage.stock),
        ],
    )


def _waste_top(dig: _Dig, waste: Int) -> Word:
    return dig.talon & code.talon_card(waste - 1)


@lemma
def _a_played_slot_is_passed(dig: _Dig, time: Int, stage: _Stage) -> Fact:
    """If the play is at a stage whose last waste slot was already empty when digging began, it is
    also at the stage with one waste slot fewer.
    """
    lower = stage._replace(waste=stage.waste - 1)
    return prove(
        Implies(
            And(_is_at(dig, time, stage), stage.waste > 0, _waste_top(dig, stage.waste) == 0),
            _is_at(dig, time, lower),
        ),
        [
            *(_is_at.equation(dig, time, each) for each in (stage, lower)),
            talon_slots(stage.waste - 1, stage.waste),
        ],
    )


def _takes(time: Int) -> Bool:
    return meets(card_at(time), talon_at(time))


def _is_a_step(time: Int) -> Bool:
    return And(has_move(time), _APPLIES, talon_at(time + 1) == talon_at(time) & ~card_at(time))


@lemma
def _only_the_top_is_taken(time: Int, undealt: Int) -> Fact:
    """In one pass, if a move takes a card no earlier than the last one left before slot `undealt`,
    then no card is left between it and those not yet dealt, and the next card to be taken is no
    earlier than the waste's new top.
    """
    slot, talon, card = first_slot(time), talon_at(time), card_at(time)
    place = next_place(time)
    is_top = Or(place < 0, place >= _left(time, undealt) - 1)
    given = And(_is_a_step(time), _takes(time), Between(0, undealt, START.dealt_size), is_top)
    dealt = If(slot < undealt, undealt, slot + 1)
    under, over = (
        START.talon_before(slot) & talon,
        START.talon_before(dealt) & ~START.talon_before(slot + 1) & talon,
    )
    known = [
        a_dealt_card_is_taken_from_its_place(time),
        talon_slots(slot, dealt),
        talon_slots(slot + 1, dealt),
    ]
    shape = And(Between(0, slot, START.dealt_size - 1), card == code.talon_card(slot))
    nothing_over = prove(
        Implies(given, over == 0),
        [
            *known,
            counting.one_more(under, card, START.talon_before(slot + 1) & talon),
            counting.sizes_add_up(START.talon_before(slot + 1) & talon, over),
            counting.something_has_a_size(over),
        ],
    )
    following = next_place(time + 1)
    stays_on_top = Or(following < 0, following >= _left(time + 1, dealt) - 1)
    return prove(
        Implies(given, And(shape, over == 0, stays_on_top)),
        [
            *known,
            nothing_over,
            reach_is_the_stock_closure(size(talon_at(time + 1)), place, following),
            counting.a_part_is_no_larger(
                START.talon_before(dealt) & talon_at(time + 1), talon_at(time + 1)
            ),
        ],
    )


def _digs(dig: _Dig, time: Int, stage: _Stage) -> Bool:
    return And(_takes(time), first_slot(time) < stage.waste)


def _next_stage(dig: _Dig, time: Int, stage: _Stage) -> _Stage:
    digs, slot = _digs(dig, time, stage), first_slot(time)
    return _Stage(
        If(digs, stage.waste - 1, stage.waste),
        If(digs, stage.undealt, stage.stock),
        If(And(_takes(time), slot >= stage.undealt), slot + 1, stage.undealt),
    )


@derived
def a_single_pass_digs_from_the_top(dig: _Dig, time: Int, stage: _Stage) -> Fact:
    """In one pass the first waste is played from its top, with no later card left in the waste."""
    slot, top, later = first_slot(time), _waste_top(dig, stage.waste), _next_stage(dig, time, stage)
    given = And(_is_a_step(time), _is_at(dig, time, stage), Or(stage.waste == 0, top != 0))
    is_exact = talon_at(time) == dig.talon & (
        START.talon_before(stage.waste) | ~START.talon_before(stage.undealt)
    )
    dug = Implies(
        _digs(dig, time, stage),
        And(stage.waste > 0, card_at(time) == top, is_single(top), is_exact),
    )
    by = [
        *(_is_at.equation(dig, *each) for each in ((time, stage), (time + 1, later))),
        a_dealt_card_is_taken_from_its_place(time),
        _only_the_top_is_taken(time, stage.undealt),
        talon_slots(slot, stage.waste - 1),
        talon_slots(slot + 1, stage.waste - 1),
        talon_slots(slot + 1, stage.undealt),
        talon_slots(stage.waste - 1, stage.undealt),
        *(talon_slots(stage.waste, each) for each in (slot, stage.undealt)),
        talon_slots(stage.undealt, slot),
    ]
    cases = [_takes(time), slot < stage.waste, slot < stage.undealt]
    return in_each_case(
        cases, Implies(given, And(_is_at(dig, time + 1, later), dug)), lambda case: prove(case, by)
    )


@lemma
def _the_stock_is_left(dig: _Dig, card: Word, hidden: Word, stock: Int, undealt: Int) -> Fact:
    """If a card can be played with the stock from slot `undealt` on still hidden, then
    `stock_left`, searching from that slot or an earlier one, finds a slot no later.
    """
    plays = code.can_play(card, dig.founded, hidden | dig.talon & ~START.talon_before(undealt), 0)
    return prove(
        Implies(
            And(plays, Between(stock, undealt, START.dealt_size)),
            code.stock_left(dig, card, hidden, stock) <= undealt,
        ),
        [code.stock_left.equation(dig, card, hidden, stock)],
        measure=[undealt - stock],
        given=[{stock: stock + 1}],  # the rest of the search, from the next slot
    )


@lemma
def _the_reserve(cards: Cards) -> Fact:
    """A valid position's reserve is the first reserve's bottom cards, at most 13, so its size gives
    the checker both its cards and its top.
    """
    count = size(cards.waiting)
    rest = cards.waiting & ~cards.top
    top = START.reserve_bottom(count) & ~START.reserve_bottom(count - 1)
    return prove(
        Implies(
            is_valid(cards),
            And(
                Between(0, count, 13),
                START.reserve_bottom(count) == cards.waiting,
                cards.top == top,
                (count == 0) == (cards.waiting == 0),
                Implies(
                    top != 0,
                    And(
                        count > 0,
                        is_single(top),
                        within(top, cards.waiting),
                        size(rest) == count - 1,
                    ),
                ),
                within(ALL, cards.played | START.reserve | START.dealt | START.free),
                within(cards.founded, ALL),
            ),
        ),
        [
            the_deal(),
            is_valid.equation(cards),
            code.reserve_top.equation(cards.waiting),
            the_checker_has_the_first_table(count),
            first_piles.stack_has_a_size(cards.waiting),
            *map(first_piles.stack_of, (count, count - 1)),
        ],
    )


def _is_on_course(dig: _Dig, cards: Cards, time: Int, stage: _Stage) -> Bool:
    return And(
        _APPLIES, follows(cards, time), within(dig.founded, cards.founded), _is_at(dig, time, stage)
    )


def _hidden(dig: _Dig, waste: Int, reserve: Int) -> Word:
    return dig.talon & START.talon_before(waste) | START.reserve_bottom(reserve)


@derived
def each_move_is_a_step_of_digging(dig: _Dig, cards: Cards, time: Int, stage: _Stage) -> Fact:
    """Until the first waste and reserve are gone, each move of a win is a digging step or none."""
    moved, card, up = step(cards, time), card_at(time), rises_at(time)
    reserve, later = size(cards.waiting), _next_stage(dig, time, stage)
    top, hidden = _waste_top(dig, stage.waste), _hidden(dig, stage.waste, reserve)
    given = And(
        _is_on_course(dig, cards, time, stage), Either(stage.waste == 0, reserve != 0, top != 0)
    )
    reserve_top = START.reserve_bottom(reserve) & ~START.reserve_bottom(reserve - 1)
    unsure, undealt = (
        dig.talon & ~START.talon_before(slot) for slot in (stage.stock, stage.undealt)
    )
    shrinks, digs = moved.waiting != cards.waiting, _digs(dig, time, stage)
    known = [
        _is_at.equation(dig, time, stage),
        _the_reserve(cards),
        first_piles.the_piles_share_no_card(),
    ]
    is_move = And(
        is_valid(cards),
        allows(cards, card, up),
        cards.talon == talon_at(time),
        follows(moved, time + 1),
    )
    goes_on = prove(
        Implies(given, And(has_move(time), is_move)),
        [
            *known,
            follows.equation(cards, time),
            talon_slots(stage.waste - 1, 0),
            counting.only_all_cards_count_52(cards.founded),
        ],
    )
    effects = a_move_plays_one_card(cards, card, up)
    is_step = prove(
        Implies(given, _is_a_step(time)), [goes_on, effects, follows.equation(moved, time + 1)]
    )
    by = [goes_on, effects, is_step, a_single_pass_digs_from_the_top(dig, time, stage), *known]
    by_reserve = And(
        Not(digs),
        reserve > 0,
        size(moved.waiting) == reserve - 1,
        code.can_play(reserve_top, dig.founded, hidden, unsure),
    )
    by_waste = And(stage.waste > 0, code.stock_left(dig, top, hidden, stage.stock) <= stage.undealt)
    return together(
        prove(Implies(given, And(has_move(time), _is_on_course(dig, moved, time + 1, later))), by),
        prove(
            Implies(And(given, shrinks), by_reserve),
            [
                *by,
                a_card_that_is_played_is_playable(
                    cards, card, up, reserve_top, dig.founded, hidden, unsure
                ),
            ],
        ),
        prove(
            Implies(And(given, digs), by_waste),
            [
                *by,
                talon_slots(stage.waste - 1, 0),
                a_card_that_is_played_is_playable(
                    cards, card, up, top, dig.founded, hidden | undealt, EMPTY
                ),
                _the_stock_is_left(dig, top, hidden, stage.stock, stage.undealt),
            ],
        ),
    )


class _Sweep(NamedTuple):
    """The checker's place in its sweep: the arguments of `_digs_out`."""

    waste: Int
    reserve: Int
    full_reserve: Int
    stocks: Row
    has_dug: Bool


def _swept(dig: _Dig, sweep: _Sweep) -> _Sweep:
    """The sweep's next place, as the checker works it out."""
    waste, reserve, full, stocks, has_dug = sweep
    stock, top, hidden = (
        entry(stocks, reserve),
        _waste_top(dig, waste),
        _hidden(dig, waste, reserve),
    )
    is_reached = stock < constant("_NO_WAY")
    reserve_top = START.reserve_bottom(reserve) & ~START.reserve_bottom(reserve - 1)
    plays = code.can_play(reserve_top, dig.founded, hidden, dig.talon & ~START.talon_before(stock))
    improves = And(is_reached, reserve > 0, stock < entry(stocks, reserve - 1), plays)
    stocks = z3.If(improves, z3.Store(stocks, reserve - 1, stock), stocks)
    stock = If(And(is_reached, top != 0), code.stock_left(dig, top, hidden, stock), stock)
    return _Sweep(
        If(reserve > 0, waste, waste - 1),
        If(reserve > 0, reserve - 1, full),
        full,
        z3.If(And(is_reached, top != 0), z3.Store(stocks, reserve, stock), stocks),
        And(reserve > 0, Or(has_dug, stock < constant("_NO_WAY"))),
    )


@lemma
def _the_sweep_finds_the_way(
    dig: _Dig, cards: Cards, time: Int, stage: _Stage, sweep: _Sweep
) -> Fact:
    """If the play is on course at a stage that the sweep has found and has yet to leave behind,
    then the checker digs out.
    """
    reserve = size(cards.waiting)
    is_ahead = Either(
        reserve <= sweep.reserve,
        stage.waste == sweep.waste,
        And(stage.waste == sweep.waste - 1, sweep.has_dug),
    )
    given = And(
        _is_on_course(dig, cards, time, stage),
        Between(0, sweep.reserve, sweep.full_reserve),
        Between(reserve, sweep.full_reserve, 13),
        entry(sweep.stocks, reserve) <= stage.stock,
        is_ahead,
    )
    met = stage._replace(stock=entry(sweep.stocks, reserve))
    onward: dict[object, object] = {sweep: _swept(dig, sweep)}
    later = _next_stage(dig, time, met)
    moved: dict[object, object] = {cards: step(cards, time), time: time + 1, stage: later}
    counted = prove(
        Implies(follows(cards, time), reserve >= 0), [counting.something_has_a_size(cards.waiting)]
    )
    return prove(
        Implies(given, code.digs_out(dig, sweep)),
        [
            counted,
            follows.equation(cards, time),
            code.digs_out.equation(dig, sweep),
            _an_earlier_stock_will_do(dig, time, stage, met.stock),
            _an_earlier_stock_will_do(dig, time + 1, later, 0),
            _a_played_slot_is_passed(dig, time, stage),
            each_move_is_a_step_of_digging(dig, cards, time, met),
        ],
        measure=[MOVES_PLAYED - time, sweep.waste, sweep.reserve],
        given=[
            # the sweep goes on, as it has yet to come to this stage
            onward,
            # the sweep goes on, and the stage passes a waste slot that has no card
            onward | {stage: stage._replace(waste=stage.waste - 1)},
            # the play goes on, with a move that is no step of digging
            moved,
            # both go on, as the play's move is a step that the sweep takes here
            moved | onward,
        ],
    )


@lemma
def _the_waste_ends(talon: Word, waste: Int, slot: Int) -> Fact:
    """If at most the waste's cards lie before a slot in the dealt range, the same is true of the
    slot that `end_of_waste` finds from there.
    """
    end = code.end_of_waste(talon, waste, slot)

    def is_within_the_waste(some: Int) -> Bool:
        return And(
            Between(0, some, START.dealt_size),
            Or(
                size(talon & START.talon_before(some)) <= waste,
                size(talon & START.talon_before(some)) == 0,
            ),
        )

    return prove(
        Implies(is_within_the_waste(slot), is_within_the_waste(end)),
        [
            code.end_of_waste.equation(talon, waste, slot),
            talon_slots(slot, slot),
            counting.one_more(
                talon & START.talon_before(slot),
                code.talon_card(slot),
                talon & START.talon_before(slot + 1),
            ),
        ],
        measure=[START.dealt_size - slot],
        given=[{slot: slot + 1}],  # the rest of the search, from the next slot
    )


@derived
def digging_drops_no_win(cards: Cards, time: Int, waste: Int) -> Fact:
    """Digging does not drop a position from which the play can be followed to a win."""
    dig, reserve = _Dig(cards.founded, cards.talon), size(cards.waiting)
    slot = code.end_of_waste(dig.talon, waste, 0)
    stage, stocks = (
        _Stage(slot, slot, slot),
        z3.Store(z3.K(z3.IntSort(), constant("_NO_WAY")), reserve, slot),
    )
    given = And(follows(cards, time), is_ready(time, waste))
    begins = prove(
        Implies(And(given, _APPLIES), _is_at(dig, time, stage)),
        [
            follows.equation(cards, time),
            _is_at.equation(dig, time, stage),
            _the_waste_ends(dig.talon, waste, 0),
            talon_slots(0, 0),
            counting.nothing_has_no_size(),
            counting.a_part_is_no_larger(START.talon_before(slot) & talon_at(time), talon_at(time)),
            reach_is_the_stock_closure(size(talon_at(time)), waste, next_place(time)),
        ],
    )
    return prove(
        Implies(given, Not(code.is_buried(cards.tableau, cards.founded, waste))),
        [
            begins,
            follows.equation(cards, time),
            code.is_buried.equation(cards.tableau, cards.founded, waste),
            _the_reserve(cards),
            _the_sweep_finds_the_way(
                dig, cards, time, stage, _Sweep(slot, reserve, reserve, stocks, False)
            ),
        ],
    )
