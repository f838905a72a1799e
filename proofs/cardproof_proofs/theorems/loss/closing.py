"""The loss theorem."""

from cardproof_proofs.canfield.symbols import MOVES_PLAYED
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss import card_sets, layout_game, play
from cardproof_proofs.loss.cards_at_hand import Match
from cardproof_proofs.loss.code import code, constant
from cardproof_proofs.loss.following import EAGER, follows, next_place
from cardproof_proofs.loss.layout_game import Layout, follows_exactly, is_laid_out
from cardproof_proofs.loss.loose_game import Cards, covers, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import when
from cardproof_proofs.reading.machine import COARSER, FIRST_LEVEL, LEVEL, TABLE
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.canfield.checking import loss_theorem
from cardproof_proofs.theorems.loss import loops, tracking
from cardproof_proofs.theorems.loss.layout import parts
from cardproof_proofs.theorems.loss.layout.layouts import a_better_play_can_be_followed_exactly
from cardproof_proofs.theorems.loss.reductions import questions
from cardproof_proofs.theorems.loss.tables import start
from cardproof_proofs.theorems.loss.tables.first_piles import the_checker_has_the_first_table
from cardproof_proofs.theorems.loss.tables.talon import starts_ready
from cardproof_proofs.theorems.loss.tracking import settled, tracks
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.logic import And, Bool, Either, If, Implies, Int, Not


@lemma
def _nothing_tracks(
    sets: Int, is_stored: Bool, here: Position, moved: Word, match: Match, time: Int
) -> Fact:
    """If the sets are closed, no closed record tracks the play, and no result that leads in does so
    once it is settled.

    By induction on the sets left, the moves left and, for a result, its cards not yet up.
    `is_stored` says which of the two `here` is: a record, or a result.
    """
    arrived = settled(here, moved)
    closed = And(code.is_closed(here), tracks(here, match, time))
    leading_in = And(code.leads_in(here, moved), tracks(arrived, match, time))
    higher, safe, ahead, eager = tracking.one_card_on(arrived, match)
    result, its_card, next_match = tracking.one_move_on(here, match, time)
    question, its_match = questions.one_set_on(here, match)
    later: dict[object, object] = {match: next_match, time: time + 1}
    return prove(
        Implies(code.sets_are_closed(sets), Not(Either(is_stored, closed, leading_in))),
        [
            code.sets_are_closed.equation(sets),
            questions.a_hopeless_record_is_tracked_in_the_next_set(here, match, time),
            tracking.a_closed_record_follows_the_next_move(here, match, time),
            tracking.a_result_leads_to_a_closed_record(here, moved, match, time),
        ],
        measure=[sets, MOVES_PLAYED - time, If(is_stored, 0, 1), ~here.founded],
        given=[
            # a record stays put, and tracks the rest of the play
            later,
            # or the result of one of its moves does
            later | {is_stored: False, here: result, moved: its_card},
            # a result with no safe card is present, so a stored record stands in for it
            {is_stored: True, here: loops.stand_in(arrived, next_place(time))},
            # a result with a safe card puts it up, and leads in again
            {here: higher, moved: safe, match: ahead, EAGER: eager},
            # a hopeless record hands the play on to its question, in the next set
            {
                LEVEL: COARSER,
                sets: sets - 1,
                is_stored: False,
                here: question,
                moved: EMPTY,
                match: its_match,
            },
        ],
    )


@lemma
def _closed_sets_bound_the_play() -> Fact:
    """If the sets have the start and are closed, the play keeps within the table's bound."""
    waste = If(START.waste < START.dealt_size, START.waste, START.dealt_size)
    across = when(START.forgets_layout, EMPTY, START.across)
    first = Position(START.tableau, START.founded, START.bottoms, across, waste)
    arrived, cards, layout = settled(first, EMPTY), card_sets.real(0), layout_game.real(0)
    match = Match(layout, EMPTY, EMPTY)
    is_the_first = And(
        arrived.waste == waste,
        Either(
            START.forgets_layout,
            covers(Cards.of(arrived), cards),
            Layout.of(arrived).equals(layout),
        ),
    )
    return prove(
        Implies(code.holds(), foundation_cards(play.table(MOVES_PLAYED)) <= TABLE.at_most),
        [
            play.setting(),
            start.has_the_rules(),
            starts_ready(),
            code.holds.equation(),
            unfold(
                Implies(And(is_valid(cards), is_laid_out(layout)), is_the_first),
                [the_checker_has_the_first_table(0)],
            ),
            a_better_play_can_be_followed_exactly(0, eager=0),
            follows_exactly.equation(layout, 0, eager=0),
            follows.equation(cards, 0, eager=0),
            parts.a_followed_layout_is_sound(layout, 0, eager=0),
            parts.a_layout_stands_for_itself(layout),
            tracks.equation(arrived, match, 0, eager=0),
            _nothing_tracks(constant("_MOST_SETS"), False, first, EMPTY, match, 0, eager=0),
        ],
    )


@derived
def no_play_beats_an_accepted_certificate() -> Fact:
    """If the proved checker accepts a loss, no play puts up more cards than it allows."""
    bound = _closed_sets_bound_the_play(level=FIRST_LEVEL)
    return loss_theorem(bound, code.accepts.equation(level=FIRST_LEVEL), play.is_described())
