"""A record that is dropped for its question hands the tracking of the play to the next set."""

from functools import partial

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import TupleDefinition, in_each_case, lemma, prove, unfold
from cardproof_proofs.loss.cards_at_hand import Match, stands_for
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import is_ready, talon_at
from cardproof_proofs.loss.layout_game import Layout, follows_exactly
from cardproof_proofs.loss.levels import IS_COARSER, coarser
from cardproof_proofs.loss.loose_game import Cards, covers, is_in_order, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.reading.machine import COARSER, LEVEL
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.layout import parts
from cardproof_proofs.theorems.loss.reductions import layout_questions, lookahead
from cardproof_proofs.theorems.loss.tables.first_piles import the_piles_share_no_card
from cardproof_proofs.theorems.loss.tracking import followed, is_covered, settled, tracks
from cardproof_spec.logic import And, Bool, Either, Implies, Int, Not


@TupleDefinition
def _question(here: Position) -> Position:
    twins = lookahead.question(here)
    layout = layout_questions.question(Layout.of(here)).unless(
        START.forgets_layout, Layout.of(twins)
    )
    return Position(*layout, twins.waste)


def one_set_on(here: Position, match: Match) -> tuple[Position, Match]:
    """The question that the next set is asked, and its match there."""
    names = coarser(layout_questions.matched(Layout.of(here), match).names)
    return _question(here, level=COARSER), match._replace(names=names)


@lemma
def _a_question_tracks(here: Position, match: Match, time: Int) -> Fact:
    """If a record covers or stands for a layout that follows the play exactly, and its question's
    waste is ready, then the question, once settled, tracks the play.
    """
    question, later = _question(here), layout_questions.matched(Layout.of(here), match)
    arrived, asked = settled(question, EMPTY), lookahead.question(here)
    real = followed(match)
    fits = Either(
        START.forgets_layout,
        covers(Cards.of(here).forgetting(), real),
        stands_for(Layout.of(here), match),
    )
    given = And(fits, follows_exactly(match.whole, time), is_ready(time, asked.waste))
    goal = tracks(arrived, later, time)
    known = [
        tracks.equation(arrived, later, time),
        *_question.equations(here),
        *settled.equations(question, EMPTY),
    ]
    is_settled = Cards.of(asked).forgetting().equals(Cards.of(asked))
    twins = [
        parts.a_followed_layout_is_sound(match.whole, time),
        lookahead.a_question_covers_what_its_record_does(here, real),
        unfold(
            Implies(And(is_in_order(real), covers(Cards.of(asked), real)), is_settled),
            [the_piles_share_no_card()],
        ),
    ]
    layouts = layout_questions.a_question_stands_for_what_its_record_does(Layout.of(here), match)
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, START.forgets_layout), goal), known + twins),
            prove(Implies(And(given, Not(START.forgets_layout)), goal), [*known, layouts]),
        ],
    )


@lemma
def _the_checker_asks(here: Position, most_dealt: Int, has_no_layout: Bool) -> Fact:
    """If a set answers for a position of another game, its own game is no finer than that one, and
    the position's question leads in.
    """
    is_asked = And(
        START.dealt_size <= most_dealt,
        Implies(has_no_layout, START.forgets_layout),
        code.leads_in(_question(here), EMPTY),
    )
    by = [
        code.answers.equation(here, most_dealt, has_no_layout),
        *_question.equations(here),
        *lookahead.question.equations(here),
        *layout_questions.question.equations(Layout.of(here)),
    ]
    goal = Implies(code.answers(here, most_dealt, has_no_layout), is_asked)
    return in_each_case([START.forgets_layout], goal, partial(prove, by=by))


@derived
def a_hopeless_record_is_tracked_in_the_next_set(here: Position, match: Match, time: Int) -> Fact:
    """If a record that is dropped for its question tracks the play, so does the question."""
    real, record, (question, later) = followed(match), Cards.of(here), one_set_on(here, match)
    arrived, waste = (
        settled(question, EMPTY, level=COARSER),
        lookahead.question(here, level=COARSER).waste,
    )
    leads_in = code.leads_in(question, EMPTY, level=COARSER)
    is_asked = prove(
        Implies(
            code.is_hopeless(here),
            And(
                START.looks_ahead,
                IS_COARSER,
                Implies(START.forgets_layout, coarser(START.forgets_layout)),
                leads_in,
            ),
        ),
        [
            code.is_hopeless.equation(here),
            _the_checker_asks(here, START.dealt_size, START.forgets_layout, level=COARSER),
        ],
    )
    given = And(IS_COARSER, tracks(here, match, time))
    known = [is_covered(here, match, time), lookahead.more_cards_are_free()]
    stays_covered = prove(
        Implies(given, covers(record.forgetting(), real, level=COARSER)),
        [
            *known,
            tracks.equation(here, match, time),
            is_valid.equation(real),
            parts.a_followed_layout_is_sound(match.whole, time),
            parts.a_part_covers_its_layout(Layout.of(here), match),
            lookahead.a_coarser_game_keeps_a_cover(record, real),
        ],
    )
    is_ready_there = prove(
        Implies(given, coarser(is_ready(time, here.waste), {here.waste: waste})),
        [
            *known,
            *(talon_at.equation(time, level=level) for level in (LEVEL, COARSER)),
            *lookahead.question.equations(here, level=COARSER),
            lookahead.a_coarser_waste_is_ready(time, here.waste),
        ],
    )
    return prove(
        Implies(
            And(code.is_hopeless(here), tracks(here, match, time)),
            And(START.looks_ahead, leads_in, tracks(arrived, later, time, level=COARSER)),
        ),
        [
            is_asked,
            stays_covered,
            is_ready_there,
            *(each(here, match, time) for each in (is_covered, tracks.equation)),
            layout_questions.a_coarser_game_follows_the_play_exactly(match.whole, time),
            layout_questions.a_coarser_game_keeps_a_match(Layout.of(here), match),
            _a_question_tracks(here, match, time, level=COARSER),
        ],
    )
