"""Ranks and colours."""

from cardproof_proofs.canfield.symbols import ANY_RULES
from cardproof_proofs.canfield.unknowns import RULES
from cardproof_proofs.logic.claims import Claim, theorem
from cardproof_spec.canfield.cards import (
    PACK_SIZE,
    SUIT_SIZE,
    height,
    is_card,
    is_rank,
    rank,
    rank_above,
    suit,
)
from cardproof_spec.canfield.rules import ALTERNATE, SAME_SUIT, is_supported, stacks
from cardproof_spec.logic import And, Between, If, Iff, Implies, Int, Not


@theorem
def a_card_is_its_rank_and_suit(card: Int, other: Int) -> Claim:
    """Cards are numbers below 52, and two with the same rank and suit are the same card."""
    return Claim(
        given=[is_card(card), is_card(other)],
        then={
            "in the pack": Between(0, card, PACK_SIZE - 1),
            "the suit is the remainder": suit(card) == card % 4,
            "one of each": Iff(
                card == other, And(rank(card) == rank(other), suit(card) == suit(other))
            ),
        },
    )


@theorem
def ranking_is_one_cycle_of_13(base: Int, one: Int, other: Int) -> Claim:
    """From any base, going up visits all 13 ranks once, ace on king, and then returns."""
    steps, last = height(one, base), SUIT_SIZE - 1
    return Claim(
        given=[is_rank(base), is_rank(one), is_rank(other)],
        then={
            "starts at the base": Iff(steps == 0, one == base),
            "has 13 places": Between(0, steps, last),
            "one rank in each": Iff(steps == height(other, base), one == other),
            "goes up by one": And(
                is_rank(rank_above(one)),
                height(rank_above(one), base) == If(steps == last, 0, steps + 1),
            ),
        },
    )


@theorem
def stacking_needs_opposite_colours(base: Int, card: Int, under: Int) -> Claim:
    """Under the original rules a card is built only on one of the other colour and one rank
    higher, king on ace.
    """
    return Claim(
        given=[is_rank(base), is_card(card), is_card(under), stacks(RULES, base, card, under)],
        then=And((suit(card) + suit(under)) % 2 == 1, (rank(under) - rank(card)) % SUIT_SIZE == 1),
    )


@theorem
def stacking_follows_the_build(base: Int, card: Int, under: Int) -> Claim:
    """Off the base rank, a card is built on just those one rank higher, king on ace, that have the
    other colour, its own suit or any suit, as `build` says.
    """
    build, is_next = ANY_RULES.build, (rank(under) - rank(card)) % SUIT_SIZE == 1
    fits = And(
        Implies(build == ALTERNATE, (suit(card) + suit(under)) % 2 == 1),
        Implies(build == SAME_SUIT, suit(card) == suit(under)),
    )
    return Claim(
        given=[is_supported(ANY_RULES), is_card(card), is_card(under), rank(under) != base],
        then=Iff(stacks(ANY_RULES, base, card, under), And(is_next, fits)),
    )


@theorem
def stacking_is_never_mutual(base: Int, card: Int, under: Int) -> Claim:
    """If one card can be built on another, the other cannot be built on it."""
    return Claim(
        given=[is_rank(base), is_card(card), is_card(under), stacks(ANY_RULES, base, card, under)],
        then=Not(stacks(ANY_RULES, base, under, card)),
    )
