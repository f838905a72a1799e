"""Sets of cards. Card `c` is `c % 13` above the base, in pair `c % 26`; a card is a set of one."""

import cython

if not cython.compiled:
    from cardproof.checker.intrinsics import Word, total

PAIRS: Word = 0x3FFFFFF
ALL: Word = 0xFFFFFFFFFFFFF
BASES: Word = 0x8004002001
_BLACK: Word = 0x5555555555555
_FIRST_PAIR: Word = 0x4000001
_LAST_PAIR: Word = 0x8000002000000
_NOT_LAST_PAIR: Word = 0x7FFFFFDFFFFFF
_LOW_TWELVE_PAIRS: Word = 0x3FFC000FFF
# The cards that have at least so many above them in their suit.
_UNDER_TWO: Word = 0x3FF9FFCFFE7FF
_UNDER_FOUR: Word = 0xFF87FC3FE1FF
_UNDER_EIGHT: Word = 0xF807C03E01F


def twins(cards: Word) -> Word:
    return (cards & PAIRS) << 26 | cards >> 26


def pairs_of(cards: Word) -> Word:
    return (cards | cards >> 26) & PAIRS


def both_twins(pairs: Word) -> Word:
    return pairs | (pairs & PAIRS) << 26


def tally(cards: Word) -> Word:
    """Member `p` if pair `p` has a card in the set, and member `p + 26` if it has two."""
    return pairs_of(cards) | (cards & PAIRS) << 26 & cards


def renamed(cards: Word, pairs: Word) -> Word:
    """A set after the twins of some pairs have swapped names."""
    return cards & ~both_twins(pairs) | twins(cards & both_twins(pairs))


def parents(cards: Word) -> Word:
    return (cards & _NOT_LAST_PAIR) << 1 | (cards & _LAST_PAIR) >> 25


def children(cards: Word) -> Word:
    return (cards & ~_FIRST_PAIR) >> 1 | (cards & _FIRST_PAIR) << 25


def under(built: Word, across: Word) -> Word:
    """The cards that lie directly under some built ones."""
    return parents(built & ~across | twins(built & across))


def successors(cards: Word) -> Word:
    """The next card of each one's suit: 14 pairs on is one rank up in the same colour."""
    return ((cards & _LOW_TWELVE_PAIRS) << 14 | (cards & ~_LOW_TWELVE_PAIRS) >> 12) & ~BASES


def next_up(founded: Word) -> Word:
    """The cards that the foundations take now."""
    return (successors(founded) | BASES) & ~founded


def above(cards: Word) -> Word:
    """The cards that have a lower one of their suit in the set."""
    found = successors(cards | successors(cards))
    found |= (found & _UNDER_TWO) << 2
    found |= (found & _UNDER_FOUR) << 4
    return found | (found & _UNDER_EIGHT) << 8


def suit_of(card: Word) -> Word:
    """All 13 cards of its suit."""
    colour = _BLACK if card & _BLACK else ALL & ~_BLACK
    return colour & PAIRS if card & PAIRS else colour & ~PAIRS


def carried(runs: Word, starts: Word) -> Word:
    """The pairs just above each of `starts`, and so on for as long as they lie in `runs`.

    The starts lie in the runs. The cycle is written out twice, so that a sum can carry round it.
    """
    laps, added = both_twins(runs), both_twins(starts)
    return (total(laps, added) ^ laps ^ added) >> 26 & PAIRS
