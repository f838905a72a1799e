"""When a card really goes up, or is safe, a record of the layout game keeps up with the layout."""

from cardproof_proofs.claims import derived
from cardproof_proofs.kernel import Fact
from cardproof_proofs.loss.answers import Answer, is_answered, is_listed
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    filled,
    is_part,
    is_renamed_part,
    is_shaped,
    is_whole,
    settled,
    stands_for,
    tidied,
    without,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import (
    Layout,
    Move,
    after,
    allows,
    is_idle,
    is_sound,
    raising,
)
from cardproof_proofs.loss.loose_game import covers, is_stack
from cardproof_proofs.loss.machine import START, Position
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, EMPTY, apart, is_single, meets, when, within
from cardproof_proofs.tactics import (
    TupleDefinition,
    Word,
    definition,
    lemma,
    prove,
    together,
    unfold,
)
from cardproof_proofs.theorems.loss import covering, parts
from cardproof_proofs.theorems.loss.covering import free_twin, sent_up
from cardproof_proofs.theorems.loss.first_piles import (
    reserve_facts,
    the_piles_share_no_card,
    the_reserve_has_one_top,
)
from cardproof_spec.logic import And, Bool, Either, Implies, Not, Or


def is_rising(whole: Layout, move: Move) -> Bool:
    return And(is_sound(whole), allows(whole, move), Not(is_idle(whole, move)), move.up)


def _raised(whole: Layout, card: Word) -> Layout:
    return without(whole, card, card)


@definition
def _can_leave(whole: Layout, card: Word) -> Bool:
    """All of a card's going up that bears on the shape of the piles."""
    return And(
        is_whole(whole), is_single(card), within(card, ALL & ~whole.founded & ~whole.covered)
    )


@lemma
def _a_rise_is_whole(whole: Layout, move: Move) -> Fact:
    card, given, by = move.card, is_rising(whole, move), reserve_facts(whole.cards)
    later, keeps = _raised(whole, card), whole.cards.keeps_bottoms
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
    given = And(
        _can_leave(whole, card),
        is_part(part, whole, low, EMPTY),
        within(rising, whole.founded | card),
        Or(within(card, rising), meets(card, START.free & ~part.tableau)),
    )
    later = without(part, card, rising), _raised(whole, card), low & ~card, EMPTY
    return unfold(Implies(given, And(is_part(*later), apart(card, part.covered))))


@lemma
def _the_names_fall_in(record: Layout, names: Word, card: Word, before: Word) -> Fact:
    """The checker swaps just those twins that have the wrong names for the cards that go up."""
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
    matched, pairs = Match(_raised(whole, card), made.names, made.low), names & code.pairs_of(card)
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


def safely_matched(record: Layout, match: Match, safe: Word) -> Match:
    whole, names, low = match
    return Match(
        after(whole, raising(safe)),
        names & ~code.pairs_of(safe),
        (low | free_twin(safe) & code.renamed(record.bottoms, names)) & ~safe,
    )


@lemma
def _both_twins_leave_a_part(part: Layout, whole: Layout, low: Word, safe: Word) -> Fact:
    twin = free_twin(safe)
    given = And(
        is_whole(whole),
        is_part(part, whole, low, EMPTY),
        is_single(safe),
        apart(safe | twin, whole.covered),
    )
    later = (
        without(part, safe | twin, safe),
        _raised(whole, safe),
        (low | twin & part.bottoms) & ~safe,
    )
    return unfold(
        Implies(
            given, And(is_whole(later[1]), is_part(*later, EMPTY), apart(safe | twin, part.covered))
        ),
        [the_piles_share_no_card()],
    )


def is_unwanted(whole: Layout, safe: Word) -> Bool:
    """The card is up already or could go now, and nothing lies on it or on its twin."""
    ready = code.next_up(whole.founded) & (whole.tableau | whole.cards.top | START.free)
    return And(
        is_single(safe),
        within(safe, ALL & (whole.founded | ready)),
        apart(safe | code.twins(safe), whole.covered),
    )


@derived
def a_record_keeps_up_with_a_safe_card(record: Layout, match: Match, safe: Word) -> Fact:
    """A record stands for a layout still, once both have put up a card that nothing lies on."""
    (whole, names, low), later = match, safely_matched(record, match, safe)
    part, result = swapped(record, names), Layout(*sent_up(record.cards, safe), record.across)
    tidy, matched = tidied(result, safe), later._replace(whole=_raised(whole, safe))
    fills, by = meets(safe, whole.bottoms), reserve_facts(whole.cards)
    is_ready = And(is_sound(whole), is_unwanted(whole, safe))
    given = And(is_ready, stands_for(record, match))
    is_plain = And(
        is_shaped(record),
        within(names, unnamed_pairs(START.free, record.founded)),
        is_single(safe),
        within(safe, ALL),
        apart(safe | free_twin(safe), part.covered),
    )
    renames = (
        And(is_shaped(tidy), within(later.names, unnamed_pairs(START.free, tidy.founded))),
        swapped(tidy, later.names).equals(without(part, safe | free_twin(safe), safe)),
    )
    return prove(
        Implies(given, stands_for(settled(result, safe), later)),
        [
            stands_for.equation(record, match),
            is_renamed_part.equation(record, match, EMPTY),
            is_renamed_part.equation(tidy, matched, EMPTY),
            *swapped.equations(record, names),
            unfold(
                Implies(
                    is_ready,
                    And(
                        is_whole(whole),
                        apart(safe | free_twin(safe), whole.covered),
                        later.whole.equals(filled(matched.whole, fills)),
                    ),
                ),
                by,
            ),
            unfold(Implies(given, parts.can_fill(result, safe, matched, fills)), by),
            *(unfold(Implies(is_plain, goal), by[:1]) for goal in renames),
            _both_twins_leave_a_part(part, whole, low, safe),
            parts.both_fill_their_spaces(result, safe, matched, fills),
        ],
    )


@derived
def a_safe_card_of_the_checker_is_unwanted(record: Layout, match: Match) -> Fact:
    """Where a record stands for a layout, nothing lies there on its safe card or on the twin."""
    whole, safe = match.whole, code.safe_card(record.tableau, record.founded)
    is_covered = covers(record.cards.forgetting(), whole.cards.forgetting())
    return prove(
        Implies(
            And(is_sound(whole), stands_for(record, match), safe != 0), is_unwanted(whole, safe)
        ),
        [
            parts.a_part_covers_its_layout(record, match),
            unfold(
                Implies(And(is_sound(whole), is_covered, safe != 0), is_unwanted(whole, safe)),
                reserve_facts(whole.cards),
            ),
        ],
    )
