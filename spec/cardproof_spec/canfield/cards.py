"""Cards are the numbers 0 to 51. Ranks run from ace, 1, to king, 13; odd suits are red."""

from typing import Final

import z3

from cardproof_spec.logic import And, Between, Bool, If, Int, Or

ACE: Final = 1
KING: Final = 13
CLUBS, HEARTS, SPADES, DIAMONDS = SUITS = range(4)
SUIT_SIZE: Final = 13
PACK_SIZE: Final = 52

# Z3 is slow at division, so to Z3 these are unknown functions that `is_card` pins down.
_RANK: Final = z3.Function("rank", z3.IntSort(), z3.IntSort())
_SUIT: Final = z3.Function("suit", z3.IntSort(), z3.IntSort())


def rank(card: Int) -> Int:
    return card // 4 + ACE if isinstance(card, int) else _RANK(card)


def suit(card: Int) -> Int:
    return card % 4 if isinstance(card, int) else _SUIT(card)


def is_rank(number: Int) -> Bool:
    return Between(ACE, number, KING)


def is_card(card: Int) -> Bool:
    return And(
        is_rank(rank(card)),
        Between(CLUBS, suit(card), DIAMONDS),
        card == 4 * (rank(card) - ACE) + suit(card),
    )


def is_red_suit(some_suit: Int) -> Bool:
    return Or(some_suit == HEARTS, some_suit == DIAMONDS)


def is_red(card: Int) -> Bool:
    return is_red_suit(suit(card))


def rank_above(some_rank: Int) -> Int:
    """The ace follows the king."""
    return If(some_rank == KING, ACE, some_rank + 1)


def height(some_rank: Int, base: Int) -> Int:
    """The number of steps up from the base rank, going round from king to ace."""
    return some_rank - base + If(some_rank < base, SUIT_SIZE, 0)
