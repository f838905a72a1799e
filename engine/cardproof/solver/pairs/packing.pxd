# packing.py with C types. Each module that cimports these gets its own inlined copy.
from cardproof.solver.search.intrinsics cimport bit, i64, number, u64, word

cdef enum:
    CARDS = 52
    SUITS = 4
    PILES = 4
    MOST_RESERVE = 13
    MOST_TALON = 34
    TABLEAU = 0
    FOUNDED = 1
    BOTTOMS = 2
    DETAILS = 3
    SPACE = 52
    FOUNDATION = 53
    ANY_PILE = 54
    IN_RESERVE = 4
    IN_TALON = 5
    GONE = 6
    MOST_CHAINS = 8
    SLOT_WORDS = 2
    WASTES_PER_SLOT = 2
    NODE_WORDS = 5
    HUNT_LAYERS = 136
    HUNT_PRIORITIES = 16384
    DIGGING_ANSWERS = 2048
    SAFE_ANSWERS = 64
    _HEIGHTS = 26
    _RESERVE = 42
    _WASTE = 46
    _MOVED_CARD = 52
    _TARGET = 58
    HEIGHT_BITS = 4
    KEY_FIRST_HEIGHT = 26
    KEY_BOTTOMS = 30
    KEY_REMAINDER = 54
    KEY_REACH = 56
    CARD_BITS = 6
    HALF_BITS = 4
    RECORD_WASTE = 32

cdef extern from *:  # words, which an enum cannot hold
    u64 PAIRS "0x3FFFFFFULL"
    u64 ALL "0xFFFFFFFFFFFFFULL"
    u64 FIRST_PAIR "0x4000001ULL"
    u64 LAST_PAIR "0x8000002000000ULL"
    u64 FIRST_TWELVE_PAIRS "0x3FFC000FFFULL"
    u64 BASES "0x8004002001ULL"
    u64 CLUBS "0x1555555ULL"
    u64 HIGHEST "0x8004002001000ULL"
    u64 EVERY_THIRD "0x249249249ULL"
    u64 WHOLE_REACH "63ULL"
    u64 LOW_HALF "0x0FULL"
    u64 HIGH_HALF "0xF0ULL"
    u64 MOVE_BITS "0xFFF0000000000000ULL"

cdef inline u64 details_of(u64 crossed, u64 heights, i64 reserve, i64 waste) noexcept nogil:
    return crossed | heights << _HEIGHTS | word(reserve) << _RESERVE | word(waste) << _WASTE

cdef inline u64 crossed_pairs(u64 details) noexcept nogil:
    return details & PAIRS

cdef inline u64 with_crossed_pairs(u64 details, u64 pairs) noexcept nogil:
    return details & ~PAIRS | pairs

cdef inline u64 all_heights(u64 details) noexcept nogil:
    return (details & (bit(_RESERVE) - 1)) >> _HEIGHTS

cdef inline i64 foundation_height(u64 details, i64 suit) noexcept nogil:
    return number(details >> (_HEIGHTS + HEIGHT_BITS * suit) & (bit(HEIGHT_BITS) - 1))

cdef inline u64 one_card_up(i64 suit) noexcept nogil:
    return bit(_HEIGHTS + HEIGHT_BITS * suit)

cdef inline i64 reserve_size(u64 details) noexcept nogil:
    return number(details >> _RESERVE & (bit(_WASTE - _RESERVE) - 1))

cdef inline u64 without_reserve_top(u64 details) noexcept nogil:
    return details - bit(_RESERVE)

cdef inline i64 waste_size(u64 details) noexcept nogil:
    return number(details >> _WASTE & (bit(_MOVED_CARD - _WASTE) - 1))

cdef inline u64 with_waste_size(u64 details, i64 size) noexcept nogil:
    return details & ~(bit(_MOVED_CARD) - bit(_WASTE)) | word(size) << _WASTE

cdef inline u64 heights_and_reserve(u64 details) noexcept nogil:
    return (details & (bit(_WASTE) - 1)) >> _HEIGHTS

cdef inline u64 all_sizes(u64 details) noexcept nogil:
    return (details & (bit(_MOVED_CARD) - 1)) >> _HEIGHTS

cdef inline i64 moved_card(u64 details) noexcept nogil:
    return number(details >> _MOVED_CARD & (bit(_TARGET - _MOVED_CARD) - 1))

cdef inline i64 move_target(u64 details) noexcept nogil:
    return number(details >> _TARGET)

cdef inline u64 with_move(u64 details, i64 card, i64 target) noexcept nogil:
    return details | word(card) << _MOVED_CARD | word(target) << _TARGET

cdef inline u64 without_move(u64 details) noexcept nogil:
    return details & (bit(_MOVED_CARD) - 1)
