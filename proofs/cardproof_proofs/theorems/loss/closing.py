"""The loss theorem."""

import z3

from cardproof_proofs.canfield import play
from cardproof_proofs.canfield.play import MOVES_PLAYED, has_move
from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss.card_sets import real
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
from cardproof_proofs.loss.loose_game import Cards, after, covers, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import EMPTY, meets, when, within
from cardproof_proofs.tactics import Word, in_each_case, lemma, opaque, prove, unfold
from cardproof_proofs.theorems.loss import covering, loops
from cardproof_proofs.theorems.loss.covering import matching, must_follow, sent_up
from cardproof_proofs.theorems.loss.digging import digging_drops_no_win
from cardproof_proofs.theorems.loss.first_piles import (
    talon_slots,
    the_checker_has_the_first_table,
    the_piles_share_no_card,
)
from cardproof_proofs.theorems.loss.moves import a_better_play_can_be_followed
from cardproof_proofs.theorems.loss.safe_moves import (
    a_move_plays_one_card,
    a_safe_card_loses_nothing,
)
from cardproof_proofs.theorems.loss.talon import a_dealt_card_is_taken_from_its_place, starts_ready
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.logic import And, Bool, Either, If, Implies, Int, Not, Or


def _tracks(record: Cards, waste: Int, cards: Cards, time: Int) -> Bool:
    """The record covers a position from which the play can be followed."""
    return And(covers(record, cards), follows(cards, time), is_ready(time, waste))


@opaque
def _is_closed_yet_tracks(here: Position, cards: Cards, time: Int) -> Bool:
    return And(code.is_closed(here), _tracks(Cards.of(here), here.waste, cards, time))


@opaque
def _leads_in_yet_tracks(here: Position, moved: Word, cards: Cards, time: Int) -> Bool:
    record = Cards.of(here).settled(moved)
    return And(code.leads_in(here, moved), _tracks(record, here.waste, cards, time))


@lemma
def _agree_off_the_free_cards(record: Cards, cards: Cards) -> Fact:
    same = And(record.talon == cards.talon, Implies(START.free == 0, record.equals(cards)))
    return unfold(Implies(covers(record, cards), same), [the_piles_share_no_card()])


def _next_waste(here: Position, time: Int) -> Int:
    return If(meets(card_at(time), talon_at(time)), next_place(time), here.waste)


def _result(here: Position, cards: Cards, time: Int) -> Position:
    result = matching(Cards.of(here), cards, card_at(time), rises_at(time))
    return Position(*result, _next_waste(here, time))


@lemma
def _the_move_is_tried(here: Position, cards: Cards, time: Int) -> Fact:
    record, card, up, slot = Cards.of(here), card_at(time), rises_at(time), first_slot(time)
    rising, places = code.due(record.tableau, record.founded), code.in_reach(here, here.waste)
    given = And(
        code.keeps_moves(here),
        _tracks(record, here.waste, cards, time),
        has_move(time),
        must_follow(record, cards, card, up),
    )
    takes = meets(card, talon_at(time))
    by = [
        follows.equation(cards, time),
        is_valid.equation(cards),
        code.keeps_moves.equation(here),
        _agree_off_the_free_cards(record, cards),
        covering.the_card_is_listed(record, cards, card, up),
    ]
    from_the_talon = [
        *by,
        code.in_reach.equation(here, here.waste),
        a_dealt_card_is_taken_from_its_place(time),
        talon_slots(slot, START.dealt_size),
        loops.each_slot_is_tried(here, rising, places, 0, slot),
    ]
    from_elsewhere = [
        *by,
        loops.each_card_is_tried(here, record.top | record.bottoms, False, card),
        loops.each_card_is_tried(here, rising & (record.top | covering.placed(record)), True, card),
    ]
    is_tried = code.keeps_move(here._replace(waste=_next_waste(here, time)), card, up)
    cases = (
        prove(Implies(And(given, takes), is_tried), from_the_talon),
        prove(Implies(And(given, Not(takes)), is_tried), from_elsewhere),
    )
    return prove(Implies(given, is_tried), cases)


@derived
def a_closed_record_follows_the_next_move(here: Position, cards: Cards, time: Int) -> Fact:
    """If a closed record covers a position, it or a result that is in the set covers the next."""
    record, card, up, moved = Cards.of(here), card_at(time), rises_at(time), step(cards, time)
    given, result = _is_closed_yet_tracks(here, cards, time), _result(here, cards, time)
    known = [
        _is_closed_yet_tracks.equation(here, cards, time),
        follows.equation(cards, time),
        is_valid.equation(cards),
    ]
    goes_on = prove(
        Implies(given, And(has_move(time), code.keeps_moves(here))),
        [
            *known,
            code.is_closed.equation(here),
            code.is_buried.equation(record.tableau, record.founded, here.waste),
            covering.a_record_of_a_better_position_is_won(record, cards),
            _agree_off_the_free_cards(record, cards),
            digging_drops_no_win(cards, time, here.waste),
        ],
    )
    waste = _next_waste(here, time)
    stays_ready = prove(
        Implies(given, is_ready(time + 1, waste)),
        [
            *known,
            goes_on,
            a_dealt_card_is_taken_from_its_place(time),
            a_move_plays_one_card(cards, card, up),
            follows.equation(moved, time + 1),
        ],
    )
    stays = _is_closed_yet_tracks(here, moved, time + 1)
    follows_it = _leads_in_yet_tracks(result, card, moved, time + 1)
    return prove(
        Implies(given, And(has_move(time), Or(stays, follows_it))),
        [
            *known,
            goes_on,
            stays_ready,
            _is_closed_yet_tracks.equation(here, moved, time + 1),
            _leads_in_yet_tracks.equation(result, card, moved, time + 1),
            covering.a_record_may_stay_put(record, cards, card, up),
            _the_move_is_tried(here, cards, time),
            covering.the_checker_matches_each_move(here._replace(waste=waste), cards, card, up),
        ],
    )


def _settled(here: Position, moved: Word) -> Position:
    return Position(*Cards.of(here).settled(moved), here.waste)


def _safe_card(here: Position) -> Word:
    return when(START.plays_safe, code.safe_card(here.tableau, here.founded))


def _one_card_on(here: Position, cards: Cards) -> tuple[Position, Word, Cards]:
    """The record, the card and the real position, once the record's safe card is up."""
    safe = _safe_card(here)
    ahead = after(cards, safe, True).unless(within(safe, cards.founded), cards)
    return Position(*sent_up(Cards.of(here), safe), here.waste), safe, ahead


@lemma
def _how_a_result_leads_in(here: Position, moved: Word) -> Fact:
    settled = _settled(here, moved)
    higher, safe, _ = _one_card_on(settled, Cards.of(here))
    goal = Implies(
        code.leads_in(here, moved),
        Either(safe == 0, code.is_present(settled, 0), code.leads_in(higher, safe)),
    )
    cases = [meets(moved, here.bottoms), START.plays_safe]
    return in_each_case(
        cases, goal, lambda case: prove(case, [code.leads_in.equation(here, moved)])
    )


@derived
def a_result_leads_to_a_closed_record(here: Position, moved: Word, cards: Cards, time: Int) -> Fact:
    """A result that covers a position has a closed stand-in that does, or a safe card to put up."""
    settled = _settled(here, moved)
    record, other = Cards.of(settled), loops.stand_in(settled, next_place(time))
    higher, safe, ahead = _one_card_on(settled, cards)
    given = And(code.holds(), _leads_in_yet_tracks(here, moved, cards, time))
    arrives = _is_closed_yet_tracks(other, cards, time)
    goes_on = And(
        _leads_in_yet_tracks(higher, safe, ahead, time), z3.ULT(~higher.founded, ~here.founded)
    )
    known = [
        _leads_in_yet_tracks.equation(here, moved, cards, time),
        _how_a_result_leads_in(here, moved),
        follows.equation(cards, time),
    ]
    stored = [
        _is_closed_yet_tracks.equation(other, cards, time),
        _agree_off_the_free_cards(record, cards),
        *(code.in_reach.equation(settled, each.waste) for each in (settled, other)),
        loops.a_present_position_has_a_closed_stand_in(settled, next_place(time)),
    ]
    raised = [
        _leads_in_yet_tracks.equation(higher, safe, ahead, time),
        is_valid.equation(cards),
        covering.a_safe_card_of_the_checker_is_really_safe(record, cards),
        a_safe_card_loses_nothing(cards, safe, time),
    ]
    return prove(
        Implies(given, And(time >= 0, time <= MOVES_PLAYED, Or(arrives, goes_on))),
        [
            *known,
            prove(Implies(And(given, safe == 0), arrives), [*known, *stored]),
            prove(Implies(And(given, safe != 0), goes_on), [*known, *raised]),
        ],
    )


@lemma
def _nothing_tracks(is_stored: Bool, here: Position, moved: Word, cards: Cards, time: Int) -> Fact:
    """By induction on the moves left and then, for a result, on its cards that are not yet up."""
    tracks = Either(
        is_stored,
        _is_closed_yet_tracks(here, cards, time),
        _leads_in_yet_tracks(here, moved, cards, time),
    )
    settled = _settled(here, moved)
    higher, safe, ahead = _one_card_on(settled, cards)
    later = {cards: step(cards, time), time: time + 1}
    return prove(
        Implies(code.holds(), Not(tracks)),
        [
            a_closed_record_follows_the_next_move(here, cards, time),
            a_result_leads_to_a_closed_record(here, moved, cards, time),
        ],
        measure=[MOVES_PLAYED - time, If(is_stored, 0, 1), ~here.founded],
        given=[
            later,
            later | {is_stored: False, here: _result(here, cards, time), moved: card_at(time)},
            {is_stored: True, here: loops.stand_in(settled, next_place(time))},
            {here: higher, moved: safe, cards: ahead},
        ],
    )


@derived
def no_play_beats_an_accepted_certificate() -> Fact:
    """If the checker accepts a loss in the twin game, no play puts up more cards than it allows."""
    waste = If(START.waste < START.dealt_size, START.waste, START.dealt_size)
    first, cards = Position(START.tableau, START.founded, START.bottoms, waste), real(0)
    covers_itself = unfold(
        Implies(is_valid(cards), covers(Cards.of(first).settled(EMPTY), cards)),
        [the_checker_has_the_first_table(0)],
    )
    return prove(
        Implies(code.holds(), foundation_cards(play.table(MOVES_PLAYED)) <= START.at_most),
        [
            play.setting(),
            starts_ready(),
            covers_itself,
            code.holds.equation(),
            a_better_play_can_be_followed(0),
            follows.equation(cards, 0),
            _leads_in_yet_tracks.equation(first, EMPTY, cards, 0),
            _nothing_tracks(False, first, EMPTY, cards, 0),
        ],
    )
