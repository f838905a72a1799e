"""How a position is packed into words, and how much the kernel's fixed arrays hold.

Card `16 * suit + height` has `height` cards under it on its foundation, so each suit has a lane of
a word. A position is four words. `built` has the cards that lie on another card, and for those
`low` and `high` have the two bits of that card's suit. Of the other cards, `low` has the piles'
bottoms and `high` the foundations. `details` has the sizes, and the move that led here.

Compiled code inlines the typed copy of this file in packing.pxd. A test holds the two equal.
"""

from cardproof.solver.search.intrinsics import bit, count, number, word

PACK = 52
RANKS = 13
LANE = 16
CARD_NUMBERS = 64
MOST_RESERVE = 15
MOST_TALON = 44

# Sets of cards.
BASES = 0x0001000100010001
HIGHEST = BASES << 12
ALL = BASES * 0x1FFF
ONE_LANE = 0xFFFF
LOW_SUITS = 0xFFFF0000FFFF0000
HIGH_SUITS = 0xFFFFFFFF00000000

# The words of a position.
BUILT = 0
LOW = 1
HIGH = 2
DETAILS = 3

# A move's target is a card or one of these. The counted game does not say which pile.
ANY_PILE = 13
SPACE = 14
FOUNDATION = 15

# A position has at most 272 results: five for each loose card, four to the foundations, sixteen
# onto the tops and one to a space for each tableau card.
DIGGING_ANSWERS = 4096
DIGGING_STATES = 32400
HUNT_WORDS = 5
HUNT_LAYERS = 256
HUNT_PRIORITIES = 4096

# The lowest bit of each detail. The waste's size starts at bit 0.
_REDEALS = 6
_TALON = 12
_RESERVE = 18
_MOVED_CARD = 24
_TARGET = 30
_NOTE = 36
_FIELD = 63
MOVE_BITS = 0xFFF << _MOVED_CARD


def details_of(waste: int, redeals: int, talon: int, reserve: int) -> int:
    return word(waste | redeals << _REDEALS | talon << _TALON | reserve << _RESERVE)


def waste_size(details: int) -> int:
    return number(details & _FIELD)


def redeals_made(details: int) -> int:
    return number(details >> _REDEALS & _FIELD)


def talon_size(details: int) -> int:
    return number(details >> _TALON & _FIELD)


def reserve_size(details: int) -> int:
    return number(details >> _RESERVE & _FIELD)


def without_reserve_top(details: int) -> int:
    return details - bit(_RESERVE)


def sizes_of(details: int) -> int:
    """The details without the move and the note."""
    return details & (bit(_MOVED_CARD) - 1)


def with_move(details: int, card: int, target: int) -> int:
    return sizes_of(details) | word(card) << _MOVED_CARD | word(target) << _TARGET


def moved_card(details: int) -> int:
    return number(details >> _MOVED_CARD & _FIELD)


def move_target(details: int) -> int:
    return number(details >> _TARGET & _FIELD)


def with_note(details: int, note: int) -> int:
    """A hunt keeps a position's score in the spare bits."""
    return details & (bit(_NOTE) - 1) | word(note) << _NOTE


def note_in(details: int) -> int:
    return number(details >> _NOTE)


def founded_count(built: int, high: int) -> int:
    return count(high & ~built)


def next_up(founded: int) -> int:
    return founded + BASES & ALL


def rank_up(cards: int) -> int:
    """Each card's successor in its suit, round the corner."""
    return (cards << 1 | cards >> 12 & BASES) & ALL


def rank_down(cards: int) -> int:
    return (cards & ~BASES) >> 1 | (cards & BASES) << 12


def ranks_of(cards: int) -> int:
    """The heights that have a card, in the first lane."""
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_LANE


def higher_cards(cards: int) -> int:
    """The cards that cannot go up before one of these has."""
    return (ALL ^ (cards | HIGHEST) - BASES ^ (cards | HIGHEST)) & ALL


def tally(cards: int) -> int:
    """Lane `n` has the heights with more than `n` of the cards."""
    either, both = cards | cards >> 32, cards & cards >> 32
    one, other = either & ONE_LANE, either >> 16 & ONE_LANE
    two, another = both & ONE_LANE, both >> 16
    twice, thrice = one & other | two | another, two & other | another & one
    return one | other | twice << 16 | thrice << 32 | (two & another) << 48


def piles_needed(cards: int) -> int:
    """The fewest piles that could hold these cards, if any suit were built on any."""
    counts = tally(cards)
    return count(counts & ~rank_down(counts))


def other_colour(cards: int) -> int:
    return (cards & ~LOW_SUITS) << LANE | (cards & LOW_SUITS) >> LANE


def twin_tally(cards: int) -> int:
    """The first two lanes have the black and red heights with a card; the others, with two."""
    return (cards | cards >> 32) & ~HIGH_SUITS | (cards & cards >> 32) << 32
