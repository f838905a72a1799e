"""A record that tracks a better play leads to another: after the next move, or a safe card on.

In the twin game a record tracks the play through a position that it covers. In the layout game it
is that position.
"""

from functools import partial

import z3

from cardproof_proofs.canfield.play import has_move, is_in_play
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss import layout_game
from cardproof_proofs.loss.code import code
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
from cardproof_proofs.loss.layout_game import IS_EXACT, Layout, follows_exactly, move_at
from cardproof_proofs.loss.levels import IS_COARSER, coarser
from cardproof_proofs.loss.loose_game import Cards, after, covers, is_in_order, is_valid
from cardproof_proofs.loss.machine import COARSER, START, Position
from cardproof_proofs.loss.sets import EMPTY, is_single, meets, when, within
from cardproof_proofs.tactics import (
    LEVEL,
    TupleDefinition,
    Word,
    in_each_case,
    lemma,
    opaque,
    prove,
    unfold,
)
from cardproof_proofs.theorems.loss import covering, exact_moves, knots, lookahead, loops
from cardproof_proofs.theorems.loss.covering import matching, sent_up
from cardproof_proofs.theorems.loss.digging import digging_drops_no_win
from cardproof_proofs.theorems.loss.first_piles import talon_slots, the_piles_share_no_card
from cardproof_proofs.theorems.loss.safe_layouts import (
    a_safe_card_loses_nothing_in_a_layout,
    is_sound,
)
from cardproof_proofs.theorems.loss.safe_moves import (
    a_move_plays_one_card,
    a_safe_card_loses_nothing,
)
from cardproof_proofs.theorems.loss.talon import a_dealt_card_is_taken_from_its_place
from cardproof_spec.logic import And, Bool, Either, If, Implies, Int, Not, Or

_TWINS = START.forgets_layout


@opaque
def tracks(here: Position, cards: Cards, time: Int) -> Bool:
    by_cover = And(covers(Cards.of(here), cards), follows(cards, time))
    exactly = And(IS_EXACT, follows_exactly(Layout.of(here), time))
    return And(Either(_TWINS, by_cover, exactly), is_ready(time, here.waste))


@TupleDefinition
def settled(here: Position, moved: Word) -> Position:
    """What the checker makes of a result, up to its next safe card."""
    filled = Cards.of(here).filled(moved)
    cards = filled.unless(_TWINS, filled.forgetting())
    return Position(*cards, here.across & cards.tableau & ~cards.bottoms, here.waste)


def followed(here: Position, cards: Cards) -> Cards:
    """The position of the loose game that follows the play."""
    return Cards.of(here).forgetting().unless(_TWINS, cards)


@lemma
def _is_covered(here: Position, cards: Cards, time: Int) -> Fact:
    """Either way, the record covers a position of the loose game that follows the play."""
    real, layout = followed(here, cards), Layout.of(here)
    record = Cards.of(here)._replace(bottoms=real.bottoms)
    same = And(record.talon == real.talon, Implies(START.free == 0, record.equals(real)))
    known = And(
        covers(record, real),
        follows(real, time),
        is_valid(real),
        same,
        record.talon == talon_at(time),
        is_in_play(time),
        is_ready(time, here.waste),
        Implies(Not(_TWINS), And(START.free == 0, is_sound(layout))),
    )
    by = [
        tracks.equation(here, cards, time),
        follows_exactly.equation(layout, time),
        follows.equation(real, time),
        is_valid.equation(real),
        covers.equation(Cards.of(here), cards),
        exact_moves.covers_itself(layout),
        unfold(Implies(covers(record, real), same), [the_piles_share_no_card()]),
    ]
    return in_each_case([_TWINS], Implies(tracks(here, cards, time), known), partial(prove, by=by))


def _is_expanded(here: Position) -> Bool:
    return And(code.is_closed(here), Not(code.is_hopeless(here)))


@lemma
def _keeps_its_moves(here: Position, cards: Cards, time: Int) -> Fact:
    """It is neither won nor dropped, so the play goes on and the checker has tried its moves."""
    real = followed(here, cards)
    return prove(
        Implies(
            And(_is_expanded(here), tracks(here, cards, time)),
            And(has_move(time), code.keeps_moves(here)),
        ),
        [
            _is_covered(here, cards, time),
            follows.equation(real, time),
            is_valid.equation(real),
            code.is_closed.equation(here),
            code.is_knotted.equation(here),
            tracks.equation(here, cards, time),
            knots.the_checker_finds_no_knot_in_a_win(here, time),
            code.is_buried.equation(here.tableau, here.founded, here.waste),
            covering.a_record_of_a_better_position_is_won(
                Cards.of(here)._replace(bottoms=real.bottoms), real
            ),
            digging_drops_no_win(real, time, here.waste),
        ],
    )


def _turned(here: Position, time: Int) -> Position:
    """With the waste as the play's next move leaves it."""
    return here._replace(
        waste=If(meets(card_at(time), talon_at(time)), next_place(time), here.waste)
    )


@lemma
def _stays_ready(here: Position, cards: Cards, time: Int) -> Fact:
    real = followed(here, cards)
    return prove(
        Implies(
            And(tracks(here, cards, time), has_move(time)),
            is_ready(time + 1, _turned(here, time).waste),
        ),
        [
            _is_covered(here, cards, time),
            follows.equation(real, time),
            follows.equation(step(real, time), time + 1),
            a_dealt_card_is_taken_from_its_place(time),
            a_move_plays_one_card(real, card_at(time), rises_at(time)),
        ],
    )


@lemma
def _a_listed_card_is_tried(here: Position, time: Int) -> Fact:
    record, card, up, slot = Cards.of(here), card_at(time), rises_at(time), first_slot(time)
    rising, places = code.due(record.tableau, record.founded), code.in_reach(here, here.waste)
    raised, placed = (
        record.top | covering.placed(record),
        record.top | when(_TWINS, here.bottoms, here.tableau),
    )
    given = And(
        code.keeps_moves(here),
        has_move(time),
        is_ready(time, here.waste),
        record.talon == talon_at(time),
        is_single(card),
        Implies(up, within(card, rising)),
        Or(within(card, record.talon), within(card, when(up, raised, placed))),
    )
    from_the_talon = [
        code.in_reach.equation(here, here.waste),
        a_dealt_card_is_taken_from_its_place(time),
        talon_slots(slot, START.dealt_size),
        loops.each_slot_is_tried(here, rising, places, 0, slot),
    ]
    from_elsewhere = [
        loops.each_card_is_tried(here, placed, False, card),
        loops.each_card_is_tried(here, rising & raised, True, card),
    ]
    turned, takes = _turned(here, time), meets(card, talon_at(time))
    is_tried = Either(
        _TWINS, code.keeps_twin_move(turned, card, up), code.keeps_layout_move(turned, card, up)
    )
    known = [code.keeps_moves.equation(here), code.keeps_move.equation(turned, card, up)]
    return prove(
        Implies(given, is_tried),
        [
            prove(Implies(And(given, takes), is_tried), known + from_the_talon),
            prove(Implies(And(given, Not(takes)), is_tried), known + from_elsewhere),
        ],
    )


@TupleDefinition
def result(here: Position, cards: Cards, time: Int) -> Position:
    """The checker's result that matches the play's next move."""
    twins = Layout(*matching(Cards.of(here), cards, card_at(time), rises_at(time)), EMPTY)
    return Position(
        *Layout.of(here).moved(move_at(time)).unless(_TWINS, twins), _turned(here, time).waste
    )


def lifted(time: Int) -> Word:
    return when(_TWINS, card_at(time), move_at(time).lifted)


@derived
def a_closed_record_follows_the_next_move(here: Position, cards: Cards, time: Int) -> Fact:
    """If a record that needs its moves tracks the play, it or a result tracks the next move."""
    record, layout, move, moved = Cards.of(here), Layout.of(here), move_at(time), step(cards, time)
    given = And(_is_expanded(here), tracks(here, cards, time))
    made, turned = result(here, cards, time), _turned(here, time)
    arrived = settled(made, lifted(time))
    stays = tracks(here, moved, time + 1)
    goal = And(
        has_move(time),
        Or(stays, And(code.leads_in(made, lifted(time)), tracks(arrived, moved, time + 1))),
    )
    known = [
        *(
            each(here, cards, time)
            for each in (tracks.equation, _is_covered, _keeps_its_moves, _stays_ready)
        ),
        *(tracks.equation(each, moved, time + 1) for each in (here, arrived)),
        *result.equations(here, cards, time),
        *settled.equations(made, lifted(time)),
        _a_listed_card_is_tried(here, time),
    ]
    by_cover = [
        follows.equation(cards, time),
        is_valid.equation(cards),
        covering.a_record_may_stay_put(record, cards, move.card, move.up),
        covering.the_card_is_listed(record, cards, move.card, move.up),
        covering.the_checker_matches_each_move(turned, cards, move.card, move.up),
    ]
    exactly = [
        follows_exactly.equation(layout, time),
        *layout_game.after_with_top.equations(layout, move, record.top),
        exact_moves.the_card_is_listed(layout, move),
        exact_moves.the_checker_makes_each_move(turned, move),
    ]
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, _TWINS), goal), known + by_cover),
            prove(Implies(And(given, Not(_TWINS)), goal), known + exactly),
        ],
    )


def one_card_on(here: Position, cards: Cards) -> tuple[Position, Word, Cards]:
    """The record, the card and the covered position, once the record's safe card is up."""
    safe = when(START.plays_safe, code.safe_card(here.tableau, here.founded))
    ahead = after(cards, safe, True).unless(within(safe, cards.founded), cards)
    return sent_up(Cards.of(here), safe).placed_in(here), safe, ahead


@lemma
def _how_a_result_leads_in(here: Position, moved: Word) -> Fact:
    arrived = settled(here, moved)
    higher, safe, _ = one_card_on(arrived, Cards.of(here))
    goes_on = Either(safe == 0, code.is_present(arrived), code.leads_in(higher, safe))
    by = [code.leads_in.equation(here, moved), *settled.equations(here, moved)]
    cases = [And(meets(moved, here.bottoms), START.autofill), START.plays_safe]
    goal = And(Implies(code.leads_in(here, moved), goes_on), arrived.founded == here.founded)
    return in_each_case(cases, goal, partial(prove, by=by))


@lemma
def _its_stand_in_tracks(here: Position, cards: Cards, time: Int) -> Fact:
    other = loops.stand_in(here, next_place(time))
    return prove(
        Implies(
            And(loops.is_checked(), code.is_present(here), tracks(here, cards, time)),
            And(code.is_closed(other), tracks(other, cards, time)),
        ),
        [
            _is_covered(here, cards, time),
            *(tracks.equation(each, cards, time) for each in (here, other)),
            *(code.in_reach.equation(here, each.waste) for each in (here, other)),
            loops.a_present_position_has_a_closed_stand_in(here, next_place(time)),
        ],
    )


@lemma
def _a_safe_card_keeps_track(here: Position, cards: Cards, time: Int) -> Fact:
    (higher, safe, ahead), layout = one_card_on(here, cards), Layout.of(here)
    arrived, given = settled(higher, safe), And(tracks(here, cards, time), safe != 0)
    goal = And(tracks(arrived, ahead, time), z3.ULT(~higher.founded, ~here.founded))
    known = [
        _is_covered(here, cards, time),
        tracks.equation(here, cards, time),
        tracks.equation(arrived, ahead, time),
        *settled.equations(higher, safe),
    ]
    by_cover = [
        is_valid.equation(cards),
        covering.a_safe_card_of_the_checker_is_really_safe(Cards.of(here), cards),
        a_safe_card_loses_nothing(cards, safe, time),
    ]
    exactly = [
        exact_moves.a_safe_card_of_the_checker_is_safe_in_a_layout(layout),
        a_safe_card_loses_nothing_in_a_layout(layout, safe, time),
    ]
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, _TWINS), goal), known + by_cover),
            prove(Implies(And(given, Not(_TWINS)), goal), known + exactly),
        ],
    )


@derived
def a_result_leads_to_a_closed_record(here: Position, moved: Word, cards: Cards, time: Int) -> Fact:
    """A result that tracks the play has a closed stand-in that does, or a safe card to put up."""
    arrived = settled(here, moved)
    other, (higher, safe, ahead) = (
        loops.stand_in(arrived, next_place(time)),
        one_card_on(arrived, cards),
    )
    given = And(loops.is_checked(), code.leads_in(here, moved), tracks(arrived, cards, time))
    is_stored = And(code.is_closed(other), tracks(other, cards, time))
    goes_on = And(
        code.leads_in(higher, safe),
        tracks(settled(higher, safe), ahead, time),
        z3.ULT(~higher.founded, ~here.founded),
    )
    return prove(
        Implies(given, And(is_in_play(time), Or(is_stored, goes_on))),
        [
            _how_a_result_leads_in(here, moved),
            *(
                each(arrived, cards, time)
                for each in (_is_covered, _its_stand_in_tracks, _a_safe_card_keeps_track)
            ),
        ],
    )


def asked(here: Position) -> Position:
    return lookahead.question(here, level=COARSER)


@lemma
def _a_question_tracks(here: Position, real: Cards, time: Int) -> Fact:
    question = lookahead.question(here)
    arrived = settled(question, EMPTY)
    given = And(
        _TWINS,
        covers(Cards.of(here).forgetting(), real),
        follows(real, time),
        is_ready(time, question.waste),
    )
    is_settled = And(Cards.of(arrived).equals(Cards.of(question)), arrived.waste == question.waste)
    return prove(
        Implies(given, tracks(arrived, real, time)),
        [
            tracks.equation(arrived, real, time),
            follows.equation(real, time),
            is_valid.equation(real),
            lookahead.a_question_covers_what_its_record_does(here, real),
            unfold(
                Implies(And(is_in_order(real), covers(Cards.of(question), real)), is_settled),
                [the_piles_share_no_card()],
            ),
        ],
    )


@derived
def a_hopeless_record_is_tracked_in_the_next_set(here: Position, cards: Cards, time: Int) -> Fact:
    """If a record that is dropped for its question tracks the play, so does the question."""
    real, record, question = followed(here, cards), Cards.of(here), asked(here)
    arrived = settled(question, EMPTY, level=COARSER)
    leads_in = code.leads_in(question, EMPTY, level=COARSER)
    is_asked = prove(
        Implies(
            code.is_hopeless(here), And(START.looks_ahead, IS_COARSER, coarser(_TWINS), leads_in)
        ),
        [
            code.is_hopeless.equation(here),
            code.answers.equation(here, START.dealt_size, level=COARSER),
            *lookahead.question.equations(here, level=COARSER),
        ],
    )
    given = And(code.is_hopeless(here), tracks(here, cards, time))
    known = [is_asked, _is_covered(here, cards, time), lookahead.more_cards_are_free()]
    stays_covered = prove(
        Implies(given, covers(record.forgetting(), real, level=COARSER)),
        [
            *known,
            tracks.equation(here, cards, time),
            is_valid.equation(real),
            lookahead.a_coarser_game_keeps_a_cover(record, real),
        ],
    )
    is_ready_there = prove(
        Implies(given, coarser(is_ready(time, here.waste), {here.waste: question.waste})),
        [
            *known,
            *(talon_at.equation(time, level=level) for level in (LEVEL, COARSER)),
            *lookahead.question.equations(here, level=COARSER),
            lookahead.a_coarser_waste_is_ready(time, here.waste),
        ],
    )
    return prove(
        Implies(
            given, And(START.looks_ahead, leads_in, tracks(arrived, real, time, level=COARSER))
        ),
        [
            is_asked,
            stays_covered,
            is_ready_there,
            _is_covered(here, cards, time),
            lookahead.a_coarser_game_follows_the_play(real, time),
            _a_question_tracks(here, real, time, level=COARSER),
        ],
    )
