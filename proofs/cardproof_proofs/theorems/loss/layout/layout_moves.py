"""A record that stands for a layout that follows the play has a successor that does too."""

from cardproof_proofs.canfield.symbols import has_move
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import TupleDefinition, prove
from cardproof_proofs.loss.answers import Answer, is_answered, is_listed
from cardproof_proofs.loss.cards_at_hand import Match, stands_for
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    after_with_top,
    follows_exactly,
    is_idle,
    move_at,
)
from cardproof_proofs.loss.loose_game import covers
from cardproof_proofs.loss.machine import Position
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.layout import parts, placing, rising
from cardproof_proofs.theorems.loss.tables.first_piles import the_piles_share_no_card
from cardproof_spec.logic import And, Bool, Implies, Int, Not


def is_followed(record: Layout, match: Match, time: Int) -> Bool:
    return And(stands_for(record, match), follows_exactly(match.whole, time))


@TupleDefinition
def answer(record: Layout, match: Match, move: Move) -> Answer:
    stays = Answer(EMPTY, *record, EMPTY, match.names, match.low)
    moves = placing.answer(record, match, move).unless(
        move.up, rising.answer(record, match, move.card)
    )
    return moves.unless(is_idle(match.whole, move), stays)


@derived
def the_checker_matches_each_move_of_a_layout(here: Position, match: Match, time: Int) -> Fact:
    """A record that follows the play in the layout game still does, or one of its results does."""
    record, whole, move = Layout.of(here), match.whole, move_at(time)
    made, later = answer(record, match, move), after(whole, move)
    given = And(is_followed(record, match, time), has_move(time))
    goal = And(
        follows_exactly(later, time + 1),
        is_listed(record, move, made.card),
        is_answered(here, whole, move, made),
    )
    known = [
        parts.a_followed_layout_is_sound(whole, time),
        *answer.equations(record, match, move),
        follows_exactly.equation(whole, time),
    ]
    is_no_move = is_idle(whole, move)
    idle = [
        *after_with_top.equations(whole, move, whole.cards.top),
        parts.a_part_covers_its_layout(record, match),
        covers.equation(record.cards.forgetting(), whole.cards.forgetting()),
        the_piles_share_no_card(),
    ]
    placed = [
        follows_exactly.equation(later, time + 1),
        placing.the_checker_matches_each_placing(here, match, move),
        placing.the_placed_card_is_listed(record, match, move),
    ]
    raised = [
        rising.the_checker_matches_each_rise(here, match, move),
        rising.the_rising_card_is_listed(record, match, move),
    ]
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, is_no_move), goal), known + idle),
            prove(Implies(And(given, Not(is_no_move), Not(move.up)), goal), known + placed),
            prove(Implies(And(given, Not(is_no_move), move.up), goal), known + raised),
        ],
    )
