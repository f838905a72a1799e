"""Cards and what they count. Card `4 * (rank - 1) + suit` is a number from 0 to 51."""

from typing import Final

from cardproof_spec.logic import And, Between, Bool, If, Int, Not

PACK_SIZE: Final = 52
NO_CARD: Final = -1

Hand = tuple[Int, ...]
"""Three places, filled from the left."""

EMPTY_HAND: Final[Hand] = (NO_CARD, NO_CARD, NO_CARD)


def is_card(card: Int) -> Bool:
    # The range implies the second part, but stating it lets Z3 simplify `size` at once.
    return And(Between(0, card, PACK_SIZE - 1), Not(card == NO_CARD))


def rank(card: Int) -> Int:
    """1 for an ace, up to 13 for a king."""
    return 1 + (card // 4 if isinstance(card, int) else card / 4)


def points(card: Int) -> Int:
    """Ace to nine count their rank. Tens, courts and empty places count nothing."""
    return If(Between(1, rank(card), 9), rank(card), 0)


def total(hand: Hand) -> Int:
    """Only the last digit counts."""
    return sum(map(points, hand)) % 10


def size(hand: Hand) -> Int:
    return sum(If(card == NO_CARD, 0, 1) for card in hand)


def holds(hand: Hand, count: int) -> Bool:
    """The first `count` places have cards, and the rest are empty."""
    return And(*map(is_card, hand[:count]), *(card == NO_CARD for card in hand[count:]))


def given_card(hand: Hand, card: Int, when: Bool) -> Hand:
    """The hand with `card` in its first empty place, if `when` holds."""
    count = size(hand)
    return tuple(If(And(when, count == place), card, old) for place, old in enumerate(hand))
