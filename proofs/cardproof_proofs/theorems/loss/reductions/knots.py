"""Where only whole piles move, nothing wins from a layout with a knot."""

from cardproof_proofs.canfield.symbols import MOVES_PLAYED, is_in_play
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import definition, lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import Match, is_part, is_renamed_part, stands_for
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import EAGER, follows
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    allows,
    follows_exactly,
    is_laid_out,
    move_at,
    real,
)
from cardproof_proofs.loss.loose_game import is_in_order, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, apart, within
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.layout.layouts import a_better_play_can_be_followed_exactly
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts, the_piles_share_no_card
from cardproof_spec.canfield.money import foundation_cards
from cardproof_spec.logic import And, Bool, Implies, Int, Not

KNOTS_LOSE = And(Not(START.moves_tops), Not(START.moves_runs), START.at_most == 51)


@definition
def is_knot(layout: Layout, knot: Word) -> Bool:
    """Each of its cards has a lower one of its suit in it, or lies directly under one of it."""
    held = code.above(knot) | code.under(knot & layout.built, layout.across)
    return And(knot != 0, within(knot, layout.tableau & held))


@derived
def every_move_keeps_a_knot(layout: Layout, knot: Word, move: Move) -> Fact:
    """Where only whole piles move, a knot is still one after any move."""
    cards = layout.cards.forgetting()
    given = And(KNOTS_LOSE, is_in_order(cards), is_laid_out(layout), is_knot(layout, knot))
    is_not_next = apart(code.above(knot), code.next_up(layout.founded))
    return unfold(
        Implies(And(given, allows(layout, move)), is_knot(after(layout, move), knot)),
        [*reserve_facts(cards), unfold(Implies(given, is_not_next))],
        keep=[code.above, code.next_up],
    )


@derived
def no_win_has_a_knot(layout: Layout, knot: Word, time: Int) -> Fact:
    """Where only whole piles move, no winning play can be followed from a layout with a knot."""
    cards, move = layout.cards.forgetting(), move_at(time)
    return prove(
        Implies(And(KNOTS_LOSE, is_knot(layout, knot)), Not(follows_exactly(layout, time))),
        [
            follows_exactly.equation(layout, time),
            follows.equation(cards, time),
            is_valid.equation(cards),
            is_knot.equation(layout, knot),
            every_move_keeps_a_knot(layout, knot, move),
            counting.only_all_cards_count_52(layout.founded),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the rest of the play, from the next layout, which has the same knot
            {layout: after(layout, move), time: time + 1},
        ],
    )


@derived
def no_play_wins_from_a_knot(knot: Word, time: Int) -> Fact:
    """Where only whole piles move, a play of the spec that comes to a knot does not win."""
    given = And(KNOTS_LOSE, is_in_play(time), is_knot(real(time), knot))
    return prove(
        Implies(given, foundation_cards(table(MOVES_PLAYED)) < 52),
        [
            a_better_play_can_be_followed_exactly(time).at({EAGER: EMPTY}),
            no_win_has_a_knot(real(time), knot, time).at({EAGER: EMPTY}),
        ],
    )


def _held(cards: Word, built: Word, across: Word, unnamed: Word) -> Word:
    blocked = code.above(code.by_both_names(cards, unnamed))
    return code.by_both_names(blocked, unnamed) | code.under(cards & built, across)


@lemma
def _each_card_left_is_held(cards: Word, built: Word, across: Word, unnamed: Word) -> Fact:
    """The checker's `knot` keeps only given cards, each of which lies directly under a kept card or
    has a lower one of its suit among them, under either name if it is unnamed.
    """
    rest = built, across, unnamed
    knot = code.knot(cards, *rest)
    return prove(
        within(knot, cards & _held(knot, *rest)),
        [code.knot.equation(cards, *rest)],
        measure=[cards],
        given=[
            # the checker's next round, without the cards that nothing holds
            {cards: cards & ~(cards & ~_held(cards, *rest))},
        ],
    )


def found_knot(layout: Layout, free: Word, names: Word) -> Word:
    """The checker's knot, once the twins of the pairs `names` have swapped."""
    return code.renamed(code.knot(*_question(layout, free)), names)


def _question(layout: Layout, free: Word) -> tuple[Word, ...]:
    unnamed = free & ~layout.founded
    return layout.tableau, layout.built, layout.across, unnamed & code.twins(unnamed)


@lemma
def _more_cards_block_more(some: Word, more: Word) -> Fact:
    """A card that has a lower one of its suit in a set of cards has one in any larger set."""
    goal = within(code.above(some), code.above(more) & ALL)
    return unfold(Implies(within(some, more & ALL), goal))


@derived
def the_checker_finds_only_knots(here: Position, free: Word, names: Word) -> Fact:
    """What the checker takes for a knot is one, whichever of its free twins swap names."""
    layout = Layout.of(here)
    question, knot = _question(layout, free), found_knot(layout, free, names)
    sure = code.by_both_names(code.knot(*question), question[-1])
    given = And(
        code.has_knot(here, free),
        within(layout.tableau | free, ALL),
        within(names, unnamed_pairs(free, layout.founded)),
    )
    return unfold(
        Implies(given, is_knot(swapped(layout, names), knot)),
        [
            code.has_knot.equation(here, free),
            _each_card_left_is_held(*question),
            _more_cards_block_more(sure, knot),
        ],
        keep=[code.above],
        reveal=[code.by_both_names],
    )


@derived
def the_checker_finds_no_knot_in_a_win(here: Position, match: Match, time: Int) -> Fact:
    """Where only whole piles move, a record with a knot stands for no layout of a winning play."""
    record, whole = Layout.of(here), match.whole
    part, knot = swapped(record, match.names), found_knot(record, START.free, match.names)
    given = And(KNOTS_LOSE, code.has_knot(here, START.free), stands_for(record, match))
    is_tied = And(is_part(part, whole, match.low, EMPTY), is_knot(part, knot))
    return prove(
        Implies(given, Not(follows_exactly(whole, time))),
        [
            the_piles_share_no_card(),
            stands_for.equation(record, match),
            is_renamed_part.equation(record, match, EMPTY),
            the_checker_finds_only_knots(here, START.free, match.names),
            unfold(Implies(is_tied, is_knot(whole, knot)), keep=[code.above]),
            no_win_has_a_knot(whole, knot, time),
        ],
    )
