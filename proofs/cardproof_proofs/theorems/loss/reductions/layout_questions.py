"""If a record stands for a layout, so does its question in a coarser layout game."""

from cardproof_proofs.canfield.symbols import MOVES_PLAYED
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import TupleDefinition, lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    is_renamed_part,
    is_shaped,
    settled,
    stands_for,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, after, allows, follows_exactly, move_at
from cardproof_proofs.loss.levels import IS_COARSER, coarser
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import within
from cardproof_proofs.reading.machine import COARSER
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.reductions.lookahead import (
    a_coarser_game_follows_the_play,
    more_cards_are_free,
)
from cardproof_proofs.theorems.loss.tables.first_piles import the_piles_share_no_card
from cardproof_spec.logic import And, Implies, Int


@derived
def a_coarser_game_follows_the_play_exactly(layout: Layout, time: Int) -> Fact:
    """If the play can be followed exactly from a layout, it can be with fewer cards dealt."""
    move, is_followed = move_at(time), follows_exactly(layout, time)
    is_allowed = allows(layout, move)
    return prove(
        Implies(And(IS_COARSER, is_followed), coarser(is_followed)),
        [
            follows_exactly.equation(layout, time),
            follows_exactly.equation(layout, time, level=COARSER),
            a_coarser_game_follows_the_play(layout.cards.forgetting(), time),
            prove(
                Implies(And(IS_COARSER, is_allowed), coarser(is_allowed)),
                [
                    more_cards_are_free(),
                    allows.equation(layout, move),
                    allows.equation(layout, move, level=COARSER),
                ],
            ),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the rest of the play, from the next layout
            {layout: after(layout, move), time: time + 1},
        ],
    )


@lemma
def a_coarser_game_keeps_a_match(record: Layout, match: Match) -> Fact:
    """A record that stands for a layout does so at a coarser level too."""
    stands = stands_for(record, match)
    return unfold(
        Implies(And(IS_COARSER, stands), coarser(stands)),
        [more_cards_are_free(), the_piles_share_no_card(), the_piles_share_no_card(level=COARSER)],
        keep=[code.under, code.over, code.renamed, code.renamed_across],
    )


def _cut_to(record: Layout, tableau: Word) -> Layout:
    return record._replace(tableau=tableau, across=record.across & tableau)


@lemma
def _idle_cards_may_leave(record: Layout, match: Match, idle: Word) -> Fact:
    """A record that stands for a layout still does with some of its free cards back at hand, if
    those are built and uncovered.
    """
    given = And(
        stands_for(record, match), within(idle, record.built & START.free & ~record.covered)
    )
    return unfold(
        Implies(given, stands_for(_cut_to(record, record.tableau & ~idle), match)),
        [the_piles_share_no_card()],
    )


@lemma
def _stripping_keeps_the_match(record: Layout, match: Match) -> Fact:
    """A record that stands for a layout still does once the checker has stripped its piles."""
    piles = record.tableau, record.bottoms, record.across
    now, idle = _cut_to(record, record.tableau), record.built & START.free & ~record.covered
    return prove(
        Implies(
            stands_for(now, match), stands_for(_cut_to(record, code.stripped_piles(*piles)), match)
        ),
        [
            code.stripped_piles.equation(*piles),
            unfold(now.covered == record.covered),
            _idle_cards_may_leave(now, match, idle),
        ],
        measure=[record.tableau],
        given=[
            # the checker's next round, with the idle cards back at hand
            {record.tableau: record.tableau & ~idle},
        ],
    )


def _misnamed(record: Layout) -> Word:
    kept = code.stripped_piles(record.tableau, record.bottoms, record.across)
    return code.misnamed(kept, START.free & ~record.founded)


@TupleDefinition
def question(record: Layout) -> Layout:
    """What the checker looks up in a set of layouts, for a record of a finer game."""
    kept, pairs = (
        code.stripped_piles(record.tableau, record.bottoms, record.across),
        _misnamed(record),
    )
    return Layout(
        code.renamed(kept, pairs),
        record.founded,
        code.renamed(record.bottoms, pairs),
        code.renamed_across(record.across, pairs),
    )


def matched(record: Layout, match: Match) -> Match:
    return match._replace(names=match.names ^ _misnamed(record))


@derived
def a_question_stands_for_what_its_record_does(record: Layout, match: Match) -> Fact:
    """Taking free cards off a record's tops, and renaming free twins, keeps its match."""
    kept = _cut_to(record, code.stripped_piles(record.tableau, record.bottoms, record.across))
    asked, later = settled(question(record), EMPTY), matched(record, match)
    unnamed = unnamed_pairs(START.free, record.founded)
    is_plain = And(is_shaped(kept), within(match.names, unnamed))
    goals = (
        And(is_shaped(asked), within(later.names, unnamed), asked.founded == record.founded),
        swapped(asked, later.names).equals(swapped(kept, match.names)),
    )
    pairs = (record, match), (kept, match), (asked, later)
    return prove(
        Implies(stands_for(record, match), stands_for(asked, later)),
        [
            _stripping_keeps_the_match(record, match),
            *(stands_for.equation(*each) for each in pairs),
            *(is_renamed_part.equation(*each, EMPTY) for each in pairs),
            *(
                unfold(Implies(is_plain, goal), [the_piles_share_no_card()], reveal=[code.misnamed])
                for goal in goals
            ),
        ],
    )
