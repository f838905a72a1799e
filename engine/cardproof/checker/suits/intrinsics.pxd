# The compiled twins of intrinsics.py.
from cardproof.checker.intrinsics cimport Int, Word

ctypedef struct Position:
    Int kind
    Word tableau, founded, bottoms, low, high
    Int piles, up, reserve, talon, waste, redeals

cdef inline Position position(
    Int kind, Word tableau, Word founded, Word bottoms, Word low, Word high,
    Int piles, Int up, Int reserve, Int talon, Int waste, Int redeals,
) noexcept nogil:
    cdef Position made
    made.kind, made.tableau, made.founded, made.bottoms = kind, tableau, founded, bottoms
    made.low, made.high, made.piles, made.up = low, high, piles, up
    return with_sizes(made, reserve, talon, waste, redeals)

cdef inline Position with_sizes(
    Position here, Int reserve, Int talon, Int waste, Int redeals
) noexcept nogil:
    here.reserve, here.talon, here.waste, here.redeals = reserve, talon, waste, redeals
    return here
