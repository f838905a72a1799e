cimport cython

ctypedef unsigned long long Wide

@cython.locals(words=Wide[624], word=Wide, index=Wide, last=Py_ssize_t, bucket=Wide, other=Py_ssize_t)
cpdef tuple shuffled(tuple cards, Wide seed)

cdef Wide _twisted(Wide word, Wide following, Wide distant) noexcept
cdef Wide _tempered(Wide word) noexcept
