"""What follows when a record of the layout game stands for a layout."""

from cardproof_proofs.logic.claims import derived
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import lemma, prove, unfold
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.cards_at_hand import (
    Match,
    filled,
    is_renamed_part,
    is_whole,
    settled,
    stands_for,
    tidied,
)
from cardproof_proofs.loss.code import code
from cardproof_proofs.loss.following import follows
from cardproof_proofs.loss.layout_game import Layout, follows_exactly, is_sound
from cardproof_proofs.loss.loose_game import covers, is_stack, is_valid
from cardproof_proofs.loss.sets import ALL, meets, within
from cardproof_proofs.reading.words import EMPTY, size
from cardproof_proofs.theorems.loss.tables import counting
from cardproof_proofs.theorems.loss.tables.first_piles import reserve_facts, the_piles_share_no_card
from cardproof_spec.logic import And, Bool, Implies, Int


@lemma
def a_followed_layout_is_sound(layout: Layout, time: Int) -> Fact:
    """A layout that follows the play exactly is sound, and follows it in the loose game too."""
    cards = layout.cards.forgetting()
    return prove(
        Implies(follows_exactly(layout, time), And(is_sound(layout), follows(cards, time))),
        [
            follows_exactly.equation(layout, time),
            follows.equation(cards, time),
            is_valid.equation(cards),
        ],
    )


@lemma
def a_layout_stands_for_itself(layout: Layout) -> Fact:
    """A sound layout stands for itself, with no names swapped and no low cards."""
    return unfold(Implies(is_sound(layout), stands_for(layout, Match(layout, EMPTY, EMPTY))))


@derived
def a_part_covers_its_layout(record: Layout, match: Match) -> Fact:
    """A record that stands for a layout covers its cards, as a record of the twin game would."""
    return unfold(
        Implies(
            And(is_sound(match.whole), stands_for(record, match)),
            covers(record.cards.forgetting(), match.whole.cards.forgetting()),
        ),
        [the_piles_share_no_card()],
    )


@derived
def a_part_has_no_more_piles(record: Layout, match: Match) -> Fact:
    """A record has no more piles than a layout that it stands for."""
    whole, _, low = match
    # Each low card bears at most one card: another low one, or a bottom of the record.
    sets = low, record.bottoms, EMPTY, whole.bottoms, code.children(low)
    given = And(is_whole(whole), is_renamed_part(record, match, EMPTY))
    return prove(
        Implies(given, size(record.bottoms) <= size(whole.bottoms)),
        [
            unfold(Implies(given, And(within(low, ALL), counting.fewer_in_each_pair(*sets)))),
            counting.fewer_in_each_pair_is_fewer_in_all(*sets),
            counting.children_are_as_many(low),
            counting.nothing_has_no_size(),
        ],
    )


def can_fill(result: Layout, moved: Word, match: Match, has_space: Bool) -> Bool:
    cards = match.whole.cards
    alike = And(match.low == 0, meets(moved, result.bottoms) == has_space)
    return And(is_stack(cards.waiting), Implies(cards.keeps_bottoms, alike))


@lemma
def both_fill_their_spaces(result: Layout, moved: Word, match: Match, has_space: Bool) -> Fact:
    """If a tidied result is a renamed part of a whole, and `can_fill` holds, then it stands for
    that whole once both have filled their spaces.
    """
    whole = match.whole
    given = And(
        is_whole(whole),
        is_renamed_part(tidied(result, moved), match, EMPTY),
        can_fill(result, moved, match, has_space),
    )
    later = match._replace(whole=filled(whole, has_space))
    by = reserve_facts(whole.cards)
    return unfold(
        Implies(given, stands_for(settled(result, moved), later)),
        [*by, unfold(Implies(given, result.cards.waiting == whole.cards.waiting), by)],
    )
