"""A record of the layout game and the layout that it stands for put a safe card up together."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    filled,
    is_part,
    is_renamed_part,
    is_shaped,
    is_whole,
    raised,
    settled,
    stands_for,
    tidied,
    without,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.layout_game import Layout, after, is_sound, raising
from cardproof_proofs.loss.loose_game import covers
from cardproof_proofs.loss.machine import START
from cardproof_proofs.loss.renaming import swapped, unnamed_pairs
from cardproof_proofs.loss.sets import ALL, apart, is_single, meets, within
from cardproof_proofs.reading.words import EMPTY
from cardproof_proofs.theorems.loss.layout import parts
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts, the_piles_share_no_card
from cardproof_proofs.theorems.loss.twin.covering import free_twin, sent_up
from cardproof_spec.logic import And, Bool, Implies


def safely_matched(record: Layout, match: Match, safe: Word) -> Match:
    whole, names, low = match
    return Match(
        after(whole, raising(safe)),
        names & ~code.pairs_of(safe),
        (low | free_twin(safe) & code.renamed(record.bottoms, names)) & ~safe,
    )


@lemma
def _both_twins_leave_a_part(part: Layout, whole: Layout, low: Word, safe: Word) -> Fact:
    """If nothing in a whole lies on a card or its free twin, the whole stays one with the card up,
    and a part stays a part with the card up and the twin back at hand.
    """
    twin = free_twin(safe)
    given = And(
        is_whole(whole),
        is_part(part, whole, low, EMPTY),
        is_single(safe),
        apart(safe | twin, whole.covered),
    )
    later = (
        without(part, safe | twin, safe),
        raised(whole, safe),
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
    tidy, matched = tidied(result, safe), later._replace(whole=raised(whole, safe))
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
