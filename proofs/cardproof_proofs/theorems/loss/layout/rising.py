"""When a card really goes up, a record of the layout game stays put or has a move to match."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import (
    TupleDefinition,
    definition,
    lemma,
    prove,
    together,
    unfold,
)
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.answers import Answer, is_answered, is_listed
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    filled,
    is_part,
    is_renamed_part,
    is_shaped,
    is_whole,
    raised,
    stands_for,
    tidied,
    without,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, Move, after, allows, is_idle, is_sound
from cardproof_proofs.loss.loose_game import is_stack
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, apart, is_single, meets, when, within
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.layout import parts
from cardproof_proofs.theorems.loss.tables.first_piles import (
    reserve_facts,
    the_piles_share_no_card,
    the_reserve_has_one_top,
)
from cardproof_proofs.theorems.loss.twin import covering
from cardproof_spec.logic import And, Bool, Either, Implies, Not, Or


def is_rising(whole: Layout, move: Move) -> Bool:
    return And(is_sound(whole), allows(whole, move), Not(is_idle(whole, move)), move.up)


@definition
def _can_leave(whole: Layout, card: Word) -> Bool:
    """All of a card's going up that bears on the shape of the piles."""
    return And(
        is_whole(whole), is_single(card), within(card, ALL & ~whole.founded & ~whole.covered)
    )


@lemma
def _a_rise_is_whole(whole: Layout, move: Move) -> Fact:
    """An allowed rise in a sound layout meets `_can_leave` and leaves a whole, which is the next
    layout once its space is filled.
    """
    card, given, by = move.card, is_rising(whole, move), reserve_facts(whole.cards)
    later, keeps = raised(whole, card), whole.cards.keeps_bottoms
    return together(
        unfold(Implies(given, _can_leave(whole, card)), by),
        unfold(Implies(_can_leave(whole, card), is_whole(later))),
        unfold(
            Implies(
                given,
                And(
                    is_stack(later.cards.waiting), Implies(keeps, apart(whole.bottoms, START.free))
                ),
            ),
            by,
        ),
        unfold(
            Implies(given, after(whole, move).equals(filled(later, meets(card, whole.bottoms)))), by
        ),
    )


def _before(record: Layout, card: Word) -> Word:
    return code.suit_of(card) & ~(record.founded | card | code.above(card))


@lemma
def _the_earlier_cards_are_up(record: Layout, whole: Layout, move: Move) -> Fact:
    """At an allowed rise in a sound layout, the lower cards of the suit that a record has not put
    up are really up, and none is the twin of the card or of another of them.
    """
    before = _before(record, move.card)
    goal = And(
        within(before, whole.founded & ALL),
        apart(code.twins(move.card), before),
        apart(code.twins(before), before),
    )
    return unfold(Implies(is_rising(whole, move), goal))


def _is_at_hand(record: Layout, names: Word, card: Word) -> Bool:
    return meets(card, START.free & ~code.renamed(record.tableau, names))


def _sent_up(record: Layout, card: Word, before: Word, pairs: Word) -> Layout:
    pairs |= code.pairs_of(record.tableau & before)
    return Layout(
        code.renamed(record.tableau, pairs) & ~card,
        record.founded | before | card,
        code.renamed(record.bottoms, pairs),
        code.renamed_across(record.across, pairs),
    )


@TupleDefinition
def answer(record: Layout, match: Match, card: Word) -> Answer:
    before, stays = _before(record, card), _is_at_hand(record, match.names, card)
    return Answer(
        when(stays, EMPTY, card),
        *_sent_up(record, card, before, match.names & code.pairs_of(card)),
        card,
        when(stays, match.names, match.names & ~code.pairs_of(before | card)),
        match.low & ~card,
    )


@lemma
def _a_part_loses_the_card(
    part: Layout, whole: Layout, low: Word, card: Word, rising: Word
) -> Fact:
    """If a card can leave a whole for its foundation, a part stays a part when it drops that card
    and raises any that are really up, among them the card itself unless it is at hand.
    """
    given = And(
        _can_leave(whole, card),
        is_part(part, whole, low, EMPTY),
        within(rising, whole.founded | card),
        Or(within(card, rising), meets(card, START.free & ~part.tableau)),
    )
    later = without(part, card, rising), raised(whole, card), low & ~card, EMPTY
    return unfold(Implies(given, And(is_part(*later), apart(card, part.covered))))


@lemma
def _the_names_fall_in(record: Layout, names: Word, card: Word, before: Word) -> Fact:
    """If `_has_plain_names` holds, the checker tries the card's rise, and its result under the
    names that are still swapped is the part with the card and those before it up.

    The checker swaps just those twins that have the wrong names for the cards that go up.
    """
    part, rising = swapped(record, names), before | card
    result = _sent_up(record, card, before, names & code.pairs_of(card))
    tidy, later_names = tidied(result, card), names & ~code.pairs_of(rising)
    tops, is_swapped = record.tableau & ~record.covered, meets(names, code.pairs_of(card))
    given = _has_plain_names(record, names, card, before)
    is_tried = Either(
        is_swapped,
        meets(code.twins(card & START.free), START.free & tops),
        Or(meets(card, tops), apart(card, record.tableau | START.free)),
    )
    goals = (
        And(is_shaped(tidy), within(later_names, unnamed_pairs(START.free, tidy.founded))),
        swapped(tidy, later_names).equals(without(part, card, rising)),
        And(is_tried, meets(card, result.bottoms) == meets(card, part.bottoms)),
    )
    by = [the_piles_share_no_card()]
    return prove(Implies(given, And(*goals)), [unfold(Implies(given, goal), by) for goal in goals])


def _has_plain_names(record: Layout, names: Word, card: Word, before: Word) -> Bool:
    part = swapped(record, names)
    return And(
        is_shaped(record),
        within(names, unnamed_pairs(START.free, record.founded)),
        within(part.covered, part.tableau),
        is_single(card),
        within(before | card, ALL),
        apart(code.twins(before), before | card),
        apart(before, part.tableau | card),
        apart(card, part.covered),
        Not(_is_at_hand(record, names, card)),
    )


@lemma
def _the_checker_tries(here: Position, card: Word, pairs: Word) -> Fact:
    """If the checker's `keeps_rise` is true, the position that `_sent_up` gives leads in."""
    result = _sent_up(Layout.of(here), card, _before(Layout.of(here), card), pairs)
    return prove(
        Implies(
            code.keeps_rise(here, card, pairs), code.leads_in(Position(*result, here.waste), card)
        ),
        [code.keeps_rise.equation(here, card, pairs)],
    )


@derived
def the_checker_matches_each_rise(here: Position, match: Match, move: Move) -> Fact:
    """If a record stands for a layout, it or one of its results does after any card goes up."""
    record, (whole, names, low), card = Layout.of(here), match, move.card
    part, before, made = swapped(record, names), _before(record, card), answer(record, match, card)
    matched, pairs = Match(raised(whole, card), made.names, made.low), names & code.pairs_of(card)
    given, fills = (
        And(is_rising(whole, move), stands_for(record, match)),
        meets(card, whole.bottoms),
    )
    known = [
        stands_for.equation(record, match),
        is_renamed_part.equation(record, match, EMPTY),
        is_part.equation(part, whole, low, EMPTY),
        *swapped.equations(record, names),
        *answer.equations(record, match, card),
        _can_leave.equation(whole, card),
        is_whole.equation(whole),
        _a_rise_is_whole(whole, move),
    ]
    stays = [
        _a_part_loses_the_card(part, whole, low, card, EMPTY),
        the_reserve_has_one_top(matched.whole.cards.waiting),
        stands_for.equation(record, matched._replace(whole=after(whole, move))),
        is_renamed_part.equation(record, matched._replace(whole=after(whole, move)), EMPTY),
    ]
    goes_up = [
        _the_earlier_cards_are_up(record, whole, move),
        _a_part_loses_the_card(part, whole, low, card, before | card),
        _the_names_fall_in(record, names, card, before),
        is_renamed_part.equation(tidied(made.result, card), matched, EMPTY),
        parts.both_fill_their_spaces(made.result, card, matched, fills),
        code.keeps_layout_move.equation(here, card, move.up),
        code.keeps_rises.equation(here, card, record.tableau & ~record.covered),
        _the_checker_tries(here, card, pairs),
        unfold(code.over(whole.built, whole.across, EMPTY) == 0),
        unfold(
            Implies(
                is_single(card) & within(card, ALL), Or(pairs == 0, pairs == code.pairs_of(card))
            )
        ),
        unfold(
            Implies(
                within(before | card, ALL),
                apart(code.twins(card), before) == apart(code.twins(before), card),
            )
        ),
    ]
    goal, is_at_hand = is_answered(here, whole, move, made), _is_at_hand(record, names, card)
    return prove(
        Implies(given, goal),
        [
            prove(Implies(And(given, is_at_hand), goal), known + stays),
            prove(Implies(And(given, Not(is_at_hand)), goal), known + goes_up),
        ],
    )


@lemma
def the_rising_card_is_listed(record: Layout, match: Match, move: Move) -> Fact:
    """If a record stands for a sound layout, its answer to an allowed rise is listed."""
    cards = record.cards.forgetting(), match.whole.cards.forgetting()
    given = And(is_rising(match.whole, move), stands_for(record, match))
    return unfold(
        Implies(given, is_listed(record, move, answer(record, match, move.card).card)),
        [
            *reserve_facts(match.whole.cards),
            parts.a_part_covers_its_layout(record, match),
            covering.has_the_cards_at_hand(*cards),
        ],
        keep=[code.over, code.under, code.renamed_across, code.above, code.suit_of, code.tally],
    )
