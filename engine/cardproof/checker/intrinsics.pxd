# The compiled twins of intrinsics.py.
ctypedef unsigned long long Word
ctypedef long long Int

cdef inline Word empty() noexcept:
    return 0

cdef inline Word only(Int member) noexcept:
    return (<Word>1) << member

cdef inline bint has(Word members, Int member) noexcept:
    return members >> member & 1

cdef inline Int size(Word members) noexcept:
    members -= members >> 1 & 0x5555555555555555ULL
    members = (members & 0x3333333333333333ULL) + (members >> 2 & 0x3333333333333333ULL)
    return ((members + (members >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef inline Int least(Word members) noexcept:
    return size(~members & (members - 1))

cdef inline Word scramble(Word word, Word factor) noexcept:
    return (word ^ word >> 32) * factor

cdef extern from *:
    """
    #ifdef __GNUC__
    #define checker_warm(words, index) __builtin_prefetch((words).data + 8 * (index))
    #else
    #define checker_warm(words, index) ((void)(index))
    #endif
    """
    void warm "checker_warm"(Word[::1] words, Word index) noexcept
