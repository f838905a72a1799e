"""What holds of a record in its own game holds of its question in the next, coarser one."""

import z3

from cardproof_proofs.canfield.symbols import MOVES_PLAYED, is_in_play
from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import TupleDefinition, lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import (
    card_at,
    follows,
    is_ready,
    next_place,
    rises_at,
    step,
    talon_at,
)
from cardproof_proofs.loss.levels import IS_COARSER, coarser
from cardproof_proofs.loss.loose_game import Cards, allows, covers, has_way, is_in_order, is_valid
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.sets import within
from cardproof_proofs.reading.machine import COARSER, LEVEL
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.tables import counting, talon
from cardproof_proofs.theorems.loss.tables.first_piles import (
    the_deal,
    the_piles_share_no_card,
    the_talon_grows_card_by_card,
)
from cardproof_proofs.theorems.loss.tables.reach import a_shorter_talon_keeps_its_reach
from cardproof_proofs.theorems.loss.tables.start import TALON_SIZE
from cardproof_spec.logic import And, Between, Bool, If, Implies, Int, Or


@lemma
def more_cards_are_free() -> Fact:
    """A coarser level splits the same talon, with no more cards dealt and no fewer free."""
    cards = START.dealt | START.free
    fewer = within(coarser(START.dealt), START.dealt)
    return prove(
        Implies(
            IS_COARSER, And(fewer, coarser(cards) == cards, within(START.free, coarser(START.free)))
        ),
        [
            the_deal(),
            the_deal(level=COARSER),
            the_talon_grows_card_by_card(START.dealt_size, TALON_SIZE),
            the_talon_grows_card_by_card(coarser(START.dealt_size), START.dealt_size),
        ],
    )


@lemma
def _is_the_same_game(cards: Cards, card: Word, up: Bool) -> Fact:
    """At a coarser level, the loose game has the same valid positions and the same moves.

    It does not ask whether a card of the talon is dealt or free.
    """
    same = [term == coarser(term) for term in (is_valid(cards), allows(cards, card, up))]
    keep = [has_way, code.wanted_pair, code.next_up, code.successors, code.pile_starts, code.tally]
    return unfold(Implies(IS_COARSER, And(*same)), [more_cards_are_free()], keep=keep)


@derived
def a_coarser_game_follows_the_play(cards: Cards, time: Int) -> Fact:
    """If the play can be followed from a position, it can be with fewer cards dealt."""
    return prove(
        Implies(And(IS_COARSER, follows(cards, time)), coarser(follows(cards, time))),
        [
            follows.equation(cards, time),
            follows.equation(cards, time, level=COARSER),
            talon_at.equation(time),
            talon_at.equation(time, level=COARSER),
            more_cards_are_free(),
            _is_the_same_game(cards, card_at(time), rises_at(time)),
        ],
        measure=[MOVES_PLAYED - time],
        given=[
            # the rest of the play, from the next position
            {cards: step(cards, time), time: time + 1},
        ],
    )


@lemma
def a_coarser_game_keeps_a_cover(record: Cards, real: Cards) -> Fact:
    """If a record covers a position in order, before or after it forgets the bottoms that are not
    kept, then after doing so it covers that position at a coarser level.
    """
    kept = record.forgetting()
    given = And(IS_COARSER, is_in_order(real), Or(covers(record, real), covers(kept, real)))
    return unfold(
        Implies(given, covers(kept, real, level=COARSER)),
        [more_cards_are_free(), the_piles_share_no_card()],
    )


def shortened(time: Int, waste: Int) -> Int:
    """A waste in the coarser game."""
    left = size(talon_at(time, level=COARSER))
    return If(waste < left, waste, left)


@derived
def a_coarser_waste_is_ready(time: Int, waste: Int) -> Fact:
    """If a waste has the next dealt card in reach, so has its part that a coarser game deals.

    Should the play first take a card that is free there, its waste has passed all that are dealt.
    """
    shorter = shortened(time, waste)
    is_ready_there = coarser(is_ready(time, waste), {waste: shorter})
    cards, fewer = talon_at(time), talon_at(time, level=COARSER)
    given = And(IS_COARSER, is_in_play(time), is_ready(time, waste))
    are_fewer = prove(
        Implies(IS_COARSER, Between(0, size(fewer), size(cards))),
        [
            more_cards_are_free(),
            *(talon_at.equation(time, level=level) for level in (LEVEL, COARSER)),
            counting.a_part_is_no_larger(fewer, cards),
        ],
    )
    return prove(
        Implies(given, is_ready_there),
        [
            next_place.equation(time),
            next_place.equation(time, level=COARSER),
            talon.how_the_dealt_cards_go(time, waste),
            talon.how_the_dealt_cards_go(time, shorter, level=COARSER),
            are_fewer,
            a_shorter_talon_keeps_its_reach(size(cards), size(fewer), waste, next_place(time)),
        ],
        measure=[MOVES_PLAYED - time],
        given=[{time: time + 1}],  # the rest of the play, if this move takes no talon card
    )


@lemma
def _only_free_cards_go(tableau: Word, bottoms: Word) -> Fact:
    """Stripping a tableau adds no card, and takes away only free ones."""
    stripped, equation = code.stripped(tableau, bottoms), code.stripped.equation(tableau, bottoms)
    uncovered = code.pairs_of(code.tally(tableau) & ~code.parents(code.tally(tableau & ~bottoms)))
    idle = tableau & START.free & ~bottoms & code.both_twins(uncovered)
    return prove(
        And(within(stripped, tableau), within(tableau & ~stripped, START.free)),
        [equation],
        measure=[tableau],
        given=[
            # the checker's next round, with one idle card of each pair back at hand
            {tableau: tableau & ~(idle & ~z3.LShR(idle, 26))},
        ],
    )


@TupleDefinition
def question(here: Position) -> Position:
    """What the checker looks up in a set, for a position of a finer game."""
    cards = Cards.of(here).forgetting()
    tableau, left = code.asked_tableau(*cards), size(cards.talon)
    return Position(
        tableau, here.founded, cards.bottoms, EMPTY, If(here.waste < left, here.waste, left)
    )


@derived
def a_question_covers_what_its_record_does(here: Position, real: Cards) -> Fact:
    """Taking free cards back into the hand, and renaming free twins, keeps a record's cover."""
    record, asked = Cards.of(here).forgetting(), question(here)
    return unfold(
        Implies(And(is_in_order(real), covers(record, real)), covers(Cards.of(asked), real)),
        [the_piles_share_no_card(), _only_free_cards_go(record.tableau, record.bottoms)],
        reveal=[code.asked_tableau, code.misnamed],
    )
