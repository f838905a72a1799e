# packing.py with C types. Each module that cimports these gets its own inlined copy.
from cardproof.solver.search.intrinsics cimport bit, count, i64, number, u64, word

cdef enum:
    PACK = 52
    RANKS = 13
    LANE = 16
    CARD_NUMBERS = 64
    MOST_RESERVE = 15
    MOST_TALON = 44
    BUILT = 0
    LOW = 1
    HIGH = 2
    DETAILS = 3
    ANY_PILE = 13
    SPACE = 14
    FOUNDATION = 15
    DIGGING_ANSWERS = 4096
    DIGGING_STATES = 32400
    HUNT_WORDS = 5
    HUNT_LAYERS = 256
    HUNT_PRIORITIES = 4096
    _REDEALS = 6
    _TALON = 12
    _RESERVE = 18
    _MOVED_CARD = 24
    _TARGET = 30
    _NOTE = 36
    _FIELD = 63

cdef extern from *:  # too wide for an enum
    u64 BASES "0x1000100010001ULL"
    u64 HIGHEST "0x1000100010001000ULL"
    u64 ALL "0x1FFF1FFF1FFF1FFFULL"
    u64 ONE_LANE "0xFFFFULL"
    u64 LOW_SUITS "0xFFFF0000FFFF0000ULL"
    u64 MOVE_BITS "0xFFF000000ULL"
    u64 HIGH_SUITS "0xFFFFFFFF00000000ULL"

cdef inline u64 details_of(i64 waste, i64 redeals, i64 talon, i64 reserve) noexcept nogil:
    return word(waste | redeals << _REDEALS | talon << _TALON | reserve << _RESERVE)

cdef inline i64 waste_size(u64 details) noexcept nogil:
    return number(details & _FIELD)

cdef inline i64 redeals_made(u64 details) noexcept nogil:
    return number(details >> _REDEALS & _FIELD)

cdef inline i64 talon_size(u64 details) noexcept nogil:
    return number(details >> _TALON & _FIELD)

cdef inline i64 reserve_size(u64 details) noexcept nogil:
    return number(details >> _RESERVE & _FIELD)

cdef inline u64 without_reserve_top(u64 details) noexcept nogil:
    return details - bit(_RESERVE)

cdef inline u64 sizes_of(u64 details) noexcept nogil:
    return details & (bit(_MOVED_CARD) - 1)

cdef inline u64 with_move(u64 details, i64 card, i64 target) noexcept nogil:
    return sizes_of(details) | word(card) << _MOVED_CARD | word(target) << _TARGET

cdef inline i64 moved_card(u64 details) noexcept nogil:
    return number(details >> _MOVED_CARD & _FIELD)

cdef inline i64 move_target(u64 details) noexcept nogil:
    return number(details >> _TARGET & _FIELD)

cdef inline u64 with_note(u64 details, i64 note) noexcept nogil:
    return details & (bit(_NOTE) - 1) | word(note) << _NOTE

cdef inline i64 note_in(u64 details) noexcept nogil:
    return number(details >> _NOTE)

cdef inline i64 founded_count(u64 built, u64 high) noexcept nogil:
    return count(high & ~built)

cdef inline u64 next_up(u64 founded) noexcept nogil:
    return founded + BASES & ALL

cdef inline u64 rank_up(u64 cards) noexcept nogil:
    return (cards << 1 | cards >> 12 & BASES) & ALL

cdef inline u64 rank_down(u64 cards) noexcept nogil:
    return (cards & ~BASES) >> 1 | (cards & BASES) << 12

cdef inline u64 ranks_of(u64 cards) noexcept nogil:
    return (cards | cards >> 16 | cards >> 32 | cards >> 48) & ONE_LANE

cdef inline u64 higher_cards(u64 cards) noexcept nogil:
    return (ALL ^ (cards | HIGHEST) - BASES ^ (cards | HIGHEST)) & ALL

cdef inline u64 tally(u64 cards) noexcept nogil:
    either, both = cards | cards >> 32, cards & cards >> 32
    one, other = either & ONE_LANE, either >> 16 & ONE_LANE
    two, another = both & ONE_LANE, both >> 16
    twice, thrice = one & other | two | another, two & other | another & one
    return one | other | twice << 16 | thrice << 32 | (two & another) << 48

cdef inline i64 piles_needed(u64 cards) noexcept nogil:
    counts = tally(cards)
    return count(counts & ~rank_down(counts))

cdef inline u64 other_colour(u64 cards) noexcept nogil:
    return (cards & ~LOW_SUITS) << LANE | (cards & LOW_SUITS) >> LANE

cdef inline u64 twin_tally(u64 cards) noexcept nogil:
    return (cards | cards >> 32) & ~HIGH_SUITS | (cards & cards >> 32) << 32
