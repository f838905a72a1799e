"""A record that tracks a better play leads to another: after the next move, or a safe card on.

It tracks the play through a layout, the `whole` of a `Match`. In the twin game it covers that
layout's cards, and in the layout game it stands for it.
"""

from functools import partial

import z3

from cardproof_proofs.canfield.symbols import has_move, is_in_play
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import (
    TupleDefinition,
    in_each_case,
    lemma,
    opaque,
    prove,
    unfold,
)
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import layout_game
from cardproof_proofs.loss.answers import Answer
from cardproof_proofs.loss.cards_at_hand import Match, stands_for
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
from cardproof_proofs.loss.layout_game import Layout, follows_exactly, move_at
from cardproof_proofs.loss.loose_game import Cards, covers, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import is_single, meets, when, within
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss import loops
from cardproof_proofs.theorems.loss.layout import layout_moves, parts
from cardproof_proofs.theorems.loss.layout.loosening import (
    a_move_plays_one_card,
    each_move_is_a_move_of_the_loose_game,
    what_following_exactly_needs,
)
from cardproof_proofs.theorems.loss.reductions import knots, safe_parts
from cardproof_proofs.theorems.loss.reductions.digging import digging_drops_no_win
from cardproof_proofs.theorems.loss.reductions.wider_moves import (
    a_safe_card_loses_nothing,
    more_eager,
)
from cardproof_proofs.theorems.loss.tables.first_piles import talon_slots, the_piles_share_no_card
from cardproof_proofs.theorems.loss.tables.talon import a_dealt_card_is_taken_from_its_place
from cardproof_proofs.theorems.loss.twin import covering
from cardproof_proofs.theorems.loss.twin.covering import matching, sent_up
from cardproof_spec.logic import And, Bool, Either, If, Implies, Int, Not, Or


def followed(match: Match) -> Cards:
    """The position of the loose game that follows the play."""
    return match.whole.cards.forgetting()


@opaque
def tracks(here: Position, match: Match, time: Int) -> Bool:
    fits = Either(
        START.forgets_layout,
        covers(Cards.of(here), followed(match)),
        stands_for(Layout.of(here), match),
    )
    return And(fits, follows_exactly(match.whole, time), is_ready(time, here.waste))


@TupleDefinition
def settled(here: Position, moved: Word) -> Position:
    """What the checker makes of a result, up to its next safe card."""
    filled = Cards.of(here).filled(moved)
    cards = filled.unless(START.forgets_layout, filled.forgetting())
    return Position(*cards, here.across & cards.tableau & ~cards.bottoms, here.waste)


@lemma
def is_covered(here: Position, match: Match, time: Int) -> Fact:
    """In either game, a record that tracks the play has the play's dealt cards and a ready waste
    and, given the real bottoms, covers a valid position of the loose game that follows the play.
    """
    real = followed(match)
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
    )
    by = [
        tracks.equation(here, match, time),
        follows.equation(real, time),
        is_valid.equation(real),
        *(covers.equation(each, real) for each in (Cards.of(here), Cards.of(here).forgetting())),
        parts.a_followed_layout_is_sound(match.whole, time),
        parts.a_part_covers_its_layout(Layout.of(here), match),
        unfold(Implies(covers(record, real), same), [the_piles_share_no_card()]),
    ]
    return in_each_case(
        [START.forgets_layout], Implies(tracks(here, match, time), known), partial(prove, by=by)
    )


def _is_expanded(here: Position) -> Bool:
    return And(code.is_closed(here), Not(code.is_hopeless(here)))


@lemma
def _keeps_its_moves(here: Position, match: Match, time: Int) -> Fact:
    """If a closed record that is not hopeless tracks the play, then the play has another move, and
    the set keeps the record's moves.

    Such a record is not won, knotted or buried.
    """
    real = followed(match)
    return prove(
        Implies(
            And(_is_expanded(here), tracks(here, match, time)),
            And(has_move(time), code.keeps_moves(here)),
        ),
        [
            is_covered(here, match, time),
            follows.equation(real, time),
            is_valid.equation(real),
            code.is_closed.equation(here),
            code.is_knotted.equation(here),
            tracks.equation(here, match, time),
            knots.the_checker_finds_no_knot_in_a_win(here, match, time),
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
def _stays_ready(here: Position, match: Match, time: Int) -> Fact:
    """If a record tracks the play, its waste as the next move leaves it is ready for the rest."""
    real = followed(match)
    return prove(
        Implies(
            And(tracks(here, match, time), has_move(time)),
            is_ready(time + 1, _turned(here, time).waste),
        ),
        [
            is_covered(here, match, time),
            follows.equation(real, time),
            follows.equation(step(real, time), time + 1),
            a_dealt_card_is_taken_from_its_place(time),
            a_move_plays_one_card(real, card_at(time), rises_at(time)),
        ],
    )


@lemma
def _a_listed_card_is_tried(here: Position, card: Word, time: Int) -> Fact:
    """If the set keeps the moves of a record with the play's dealt cards and a ready waste, it
    keeps the move of any card that is listed for the play's next move.
    """
    record, up, slot = Cards.of(here), rises_at(time), first_slot(time)
    turned, takes = _turned(here, time), meets(card_at(time), talon_at(time))
    due, places = code.due(record.tableau, record.founded), code.in_reach(here, here.waste)
    raised, placed = (
        record.top | record.placed,
        record.top | when(START.forgets_layout, here.bottoms, here.tableau),
    )
    given = And(
        code.keeps_moves(here),
        has_move(time),
        is_ready(time, here.waste),
        record.talon == talon_at(time),
        is_single(card),
        Implies(up, within(card, due)),
        Either(takes, card == card_at(time), within(card, when(up, raised, placed))),
    )
    from_the_talon = [
        code.in_reach.equation(here, here.waste),
        a_dealt_card_is_taken_from_its_place(time),
        talon_slots(slot, START.dealt_size),
        loops.each_slot_is_tried(here, due, places, 0, slot),
    ]
    from_elsewhere = [
        loops.each_card_is_tried(here, placed & ~code.stuck(here), False, card),
        loops.a_stuck_card_has_no_placing(here, card, here.waste),
        loops.each_card_is_tried(here, due & raised, True, card),
    ]
    is_tried = Either(
        START.forgets_layout,
        code.keeps_twin_move(turned, card, up),
        code.keeps_layout_move(turned, card, up),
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
def _answer(here: Position, match: Match, time: Int) -> Answer:
    card = card_at(time)
    made = matching(Cards.of(here), followed(match), card, rises_at(time))
    twins = Answer(card, *made, EMPTY, card, EMPTY, EMPTY)
    return layout_moves.answer(Layout.of(here), match, move_at(time)).unless(
        START.forgets_layout, twins
    )


def one_move_on(here: Position, match: Match, time: Int) -> tuple[Position, Word, Match]:
    """The checker's result that matches the play's next move, its moved card, and the match."""
    made, whole = _answer(here, match, time), match.whole
    later = Match(layout_game.after(whole, move_at(time)), made.names, made.low)
    result = Position(*made.result, _turned(here, time).waste)
    return result, made.moved, later


@derived
def a_closed_record_follows_the_next_move(here: Position, match: Match, time: Int) -> Fact:
    """If a record that needs its moves tracks the play, it or a result tracks the next move."""
    record, cards, move = Cards.of(here), followed(match), move_at(time)
    given = And(_is_expanded(here), tracks(here, match, time))
    (made, moved, later), turned = one_move_on(here, match, time), _turned(here, time)
    arrived = settled(made, moved)
    stays = tracks(here, later, time + 1)
    goal = And(
        has_move(time), Or(stays, And(code.leads_in(made, moved), tracks(arrived, later, time + 1)))
    )
    known = [
        *(
            each(here, match, time)
            for each in (tracks.equation, is_covered, _keeps_its_moves, _stays_ready)
        ),
        *(tracks.equation(each, later, time + 1) for each in (here, arrived)),
        *_answer.equations(here, match, time),
        *settled.equations(made, moved),
        _a_listed_card_is_tried(here, _answer(here, match, time).card, time),
    ]
    by_cover = [
        follows.equation(cards, time),
        is_valid.equation(cards),
        what_following_exactly_needs(match.whole, time),
        each_move_is_a_move_of_the_loose_game(match.whole, move),
        covering.a_record_may_stay_put(record, cards, move.card, move.up),
        covering.the_card_is_listed(record, cards, move.card, move.up),
        covering.the_checker_matches_each_move(turned, cards, move.card, move.up),
    ]
    as_a_part = layout_moves.the_checker_matches_each_move_of_a_layout(turned, match, time)
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, START.forgets_layout), goal), known + by_cover),
            prove(Implies(And(given, Not(START.forgets_layout)), goal), [*known, as_a_part]),
        ],
    )


def _one_card_up(here: Position) -> tuple[Position, Word]:
    safe = when(START.plays_safe, code.safe_card(here.tableau, here.founded))
    return sent_up(Cards.of(here), safe).placed_in(here), safe


def one_card_on(here: Position, match: Match) -> tuple[Position, Word, Match, Word]:
    """The record, the card, the match and the eager cards, once the record's safe card is up."""
    higher, safe = _one_card_up(here)
    ahead = safe_parts.safely_matched(Layout.of(here), match, safe)
    return higher, safe, ahead, more_eager(match.whole)


@lemma
def _how_a_result_leads_in(here: Position, moved: Word) -> Fact:
    """A result that leads in is, once settled, present if it has no safe card to put up, and
    otherwise leads in again with that card up.
    """
    arrived = settled(here, moved)
    higher, safe = _one_card_up(arrived)
    goes_on = Either(safe == 0, code.is_present(arrived), code.leads_in(higher, safe))
    by = [code.leads_in.equation(here, moved), *settled.equations(here, moved)]
    cases = [And(meets(moved, here.bottoms), START.autofill), START.plays_safe]
    goal = And(Implies(code.leads_in(here, moved), goes_on), arrived.founded == here.founded)
    return in_each_case(cases, goal, partial(prove, by=by))


@lemma
def _its_stand_in_tracks(here: Position, match: Match, time: Int) -> Fact:
    """In a checked set, a present position that tracks the play has a closed stand-in that does."""
    other = loops.stand_in(here, next_place(time))
    return prove(
        Implies(
            And(loops.is_checked(), code.is_present(here), tracks(here, match, time)),
            And(code.is_closed(other), tracks(other, match, time)),
        ),
        [
            is_covered(here, match, time),
            *(tracks.equation(each, match, time) for each in (here, other)),
            *(code.in_reach.equation(here, each.waste) for each in (here, other)),
            loops.a_present_position_has_a_closed_stand_in(here, next_place(time)),
        ],
    )


@lemma
def _a_safe_card_keeps_track(here: Position, match: Match, time: Int) -> Fact:
    """If a record tracks the play and has a safe card, it gains a foundation card by putting that
    up, and still tracks the play once the willing cards are eager.
    """
    (higher, safe, ahead, eager), cards = one_card_on(here, match), followed(match)
    record, whole, arrived = Layout.of(here), match.whole, settled(higher, safe)
    given = And(tracks(here, match, time), safe != 0)
    goal = And(tracks(arrived, ahead, time, eager=eager), z3.ULT(~higher.founded, ~here.founded))
    known = [
        tracks.equation(here, match, time),
        tracks.equation(arrived, ahead, time, eager=eager),
        *settled.equations(higher, safe),
        parts.a_followed_layout_is_sound(whole, time),
        a_safe_card_loses_nothing(whole, safe, time),
    ]
    by_cover = [covering.a_safe_card_of_the_checker_is_really_safe(record.cards, cards)]
    as_a_part = [
        parts.a_part_covers_its_layout(record, match),
        covering.a_safe_card_of_the_checker_is_really_safe(record.cards.forgetting(), cards),
        safe_parts.a_safe_card_of_the_checker_is_unwanted(record, match),
        safe_parts.a_record_keeps_up_with_a_safe_card(record, match, safe),
    ]
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, START.forgets_layout), goal), known + by_cover),
            prove(Implies(And(given, Not(START.forgets_layout)), goal), known + as_a_part),
        ],
    )


@derived
def a_result_leads_to_a_closed_record(here: Position, moved: Word, match: Match, time: Int) -> Fact:
    """A result that tracks the play has a closed stand-in that does, or a safe card to put up."""
    arrived = settled(here, moved)
    other, (higher, safe, ahead, eager) = (
        loops.stand_in(arrived, next_place(time)),
        one_card_on(arrived, match),
    )
    given = And(loops.is_checked(), code.leads_in(here, moved), tracks(arrived, match, time))
    is_stored = And(code.is_closed(other), tracks(other, match, time))
    goes_on = And(
        code.leads_in(higher, safe),
        tracks(settled(higher, safe), ahead, time, eager=eager),
        z3.ULT(~higher.founded, ~here.founded),
    )
    return prove(
        Implies(given, And(is_in_play(time), Or(is_stored, goes_on))),
        [
            _how_a_result_leads_in(here, moved),
            *(
                each(arrived, match, time)
                for each in (is_covered, _its_stand_in_tracks, _a_safe_card_keeps_track)
            ),
        ],
    )
