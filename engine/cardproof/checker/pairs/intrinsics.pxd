# The compiled twins of intrinsics.py.
from cardproof.checker.intrinsics cimport Int, Word

ctypedef struct Position:
    Word tableau, founded, bottoms, across
    Int waste

cdef inline Position position(
    Word tableau, Word founded, Word bottoms, Word across, Int waste
) noexcept nogil:
    cdef Position made
    made.tableau, made.founded, made.bottoms = tableau, founded, bottoms
    made.across, made.waste = across, waste
    return made
