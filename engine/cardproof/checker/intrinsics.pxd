# The compiled twins of intrinsics.py.
ctypedef unsigned long long Word
ctypedef long long Int

ctypedef struct Row:
    int entries[16]

cdef inline Word first(Int count) noexcept nogil:
    return 0 if count <= 0 else ~(<Word>0) if count >= 64 else ((<Word>1) << count) - 1

cdef inline bint has(Word members, Int member) noexcept nogil:
    return 0 <= member < 64 and members >> member & 1

cdef inline Int size(Word members) noexcept nogil:
    members -= members >> 1 & 0x5555555555555555ULL
    members = (members & 0x3333333333333333ULL) + (members >> 2 & 0x3333333333333333ULL)
    return ((members + (members >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56

cdef inline Word lowest(Word members) noexcept nogil:
    return members & ~(members - 1)

cdef inline Int least(Word members) noexcept nogil:
    return size(~members & (members - 1))

cdef inline Word total(Word one, Word other) noexcept nogil:
    return one + other

cdef inline Row row_of(Int number) noexcept nogil:
    cdef Row row
    cdef int index
    for index in range(16):
        row.entries[index] = number
    return row

cdef inline Int entry(Row row, Int index) noexcept nogil:
    return row.entries[index if 0 <= index < 16 else 0]

cdef inline Row with_entry(Row row, Int index, Int number) noexcept nogil:
    row.entries[index if 0 <= index < 16 else 0] = number
    return row

cdef inline Word only(Int member) noexcept nogil:
    return (<Word>1) << member

cdef inline Word scramble(Word word, Word factor) noexcept nogil:
    return (word ^ word >> 32) * factor

cdef extern from *:
    """
    #ifdef __GNUC__
    #define checker_warm(words, index) __builtin_prefetch((words).data + 8 * (index))
    #else
    #define checker_warm(words, index) ((void)(index))
    #endif
    """
    void warm "checker_warm"(Word[::1] words, Word index) noexcept nogil
