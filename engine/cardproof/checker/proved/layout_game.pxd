from cardproof.checker.intrinsics cimport Word
from cardproof.checker.proved.card_sets cimport children, twins

cdef Word over(Word built, Word across, Word cards) noexcept nogil
cdef Word with_load(Word built, Word across, Word cards) noexcept nogil
