"""How a position is packed into words, and how much the kernel's fixed arrays hold.

A position is four words: the cards in the tableau, on the foundations and at the bottom of a pile,
and its `details`. The reserve and the talon (the waste, then the stock) hold the other cards, in
the order that they had at the start. No other file knows where a detail lies.

Compiled code inlines the typed copy of this file in packing.pxd. A test holds the two equal.
"""

from cardproof.solver.search.intrinsics import bit, number, word

CARDS = 52
SUITS = 4
PILES = 4
MOST_RESERVE = 13
MOST_TALON = 34

# Sets of cards, which games.py numbers. PAIRS is also the first twin of every pair.
PAIRS = 2**26 - 1
ALL = 2**52 - 1
FIRST_PAIR = 1 + 2**26
LAST_PAIR = FIRST_PAIR << 25
FIRST_TWELVE_PAIRS = FIRST_PAIR * 0xFFF
BASES = FIRST_PAIR | FIRST_PAIR << 13
CLUBS = 0x1555555
HIGHEST = BASES << 12
EVERY_THIRD = 0x249249249
"""Of the places in a talon, from the first."""

# The words of a position.
TABLEAU = 0
FOUNDED = 1
BOTTOMS = 2
DETAILS = 3

# A move's target is a card or one of these. The twin game does not say which pile.
SPACE = 52
FOUNDATION = 53
ANY_PILE = 54

# Where lines.py has a card that is in no pile.
IN_RESERVE = 4
IN_TALON = 5
GONE = 6

# A chain starts at the wanted pair or above a pile. A card has at most 11 moves, which keeps within
# `MOST_RESULTS`: to each pile by a short or a long chain, to a space, and up by either name.
MOST_CHAINS = 8

# The searches' tables.
SLOT_WORDS = 2
WASTES_PER_SLOT = 2
NODE_WORDS = 5
HUNT_LAYERS = 136
HUNT_PRIORITIES = 16384
DIGGING_ANSWERS = 2048
SAFE_ANSWERS = 64

# The lowest bit of each detail. The crossed pairs start at bit 0.
_HEIGHTS = 26
_RESERVE = 42
_WASTE = 46
_MOVED_CARD = 52
_TARGET = 58
HEIGHT_BITS = 4
MOVE_BITS = 0xFFF << _MOVED_CARD

# The same for the second word of a table's slot. The first has the tableau and three heights.
KEY_FIRST_HEIGHT = 26
KEY_BOTTOMS = 30
KEY_REMAINDER = 54
KEY_REACH = 56
CARD_BITS = 6
# A slot's reach, which table.py explains, and where a certificate's record has the waste's size.
WHOLE_REACH = 63
LOW_HALF = 0x0F
HIGH_HALF = 0xF0
HALF_BITS = 4
RECORD_WASTE = 32


def details_of(crossed: int, heights: int, reserve: int, waste: int) -> int:
    return crossed | heights << _HEIGHTS | word(reserve) << _RESERVE | word(waste) << _WASTE


def crossed_pairs(details: int) -> int:
    """The pairs in which a card lies on the parent with the other twin number."""
    return details & PAIRS


def with_crossed_pairs(details: int, pairs: int) -> int:
    return details & ~PAIRS | pairs


def all_heights(details: int) -> int:
    """The foundations' heights, side by side in the order of the suits."""
    return (details & (bit(_RESERVE) - 1)) >> _HEIGHTS


def foundation_height(details: int, suit: int) -> int:
    return number(details >> (_HEIGHTS + HEIGHT_BITS * suit) & (bit(HEIGHT_BITS) - 1))


def one_card_up(suit: int) -> int:
    """What a card adds to the details by going to its foundation."""
    return bit(_HEIGHTS + HEIGHT_BITS * suit)


def reserve_size(details: int) -> int:
    return number(details >> _RESERVE & (bit(_WASTE - _RESERVE) - 1))


def without_reserve_top(details: int) -> int:
    return details - bit(_RESERVE)


def waste_size(details: int) -> int:
    return number(details >> _WASTE & (bit(_MOVED_CARD - _WASTE) - 1))


def with_waste_size(details: int, size: int) -> int:
    return details & ~(bit(_MOVED_CARD) - bit(_WASTE)) | word(size) << _WASTE


def heights_and_reserve(details: int) -> int:
    """Those details as one number, for a hash."""
    return (details & (bit(_WASTE) - 1)) >> _HEIGHTS


def all_sizes(details: int) -> int:
    """The heights, the reserve's size and the waste's as one number, for a hash."""
    return (details & (bit(_MOVED_CARD) - 1)) >> _HEIGHTS


def moved_card(details: int) -> int:
    """The card whose move led here."""
    return number(details >> _MOVED_CARD & (bit(_TARGET - _MOVED_CARD) - 1))


def move_target(details: int) -> int:
    return number(details >> _TARGET)


def with_move(details: int, card: int, target: int) -> int:
    """For details that have no move yet."""
    return details | word(card) << _MOVED_CARD | word(target) << _TARGET


def without_move(details: int) -> int:
    return details & (bit(_MOVED_CARD) - 1)
