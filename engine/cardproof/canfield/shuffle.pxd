cimport cython

ctypedef unsigned long long Wide

cdef Wide _WORD, _HIGH_BIT, _TWIST, _TEMPER_B, _TEMPER_C

@cython.locals(words=Wide[624], word=Wide, index=Wide, bucket=Wide, last=int, other=int)
cpdef tuple shuffled(tuple cards, Wide seed)

cdef Wide _twisted(Wide word, Wide following, Wide distant) noexcept
cdef Wide _tempered(Wide word) noexcept
