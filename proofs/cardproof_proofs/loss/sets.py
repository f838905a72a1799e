"""Saying things of sets that are words."""

from typing import Final

import z3

from cardproof_proofs.tactics import WORD, Word
from cardproof_spec.logic import And, Bool

EMPTY: Final = z3.BitVecVal(0, WORD)
PAIRS: Final = z3.BitVecVal(2**26 - 1, WORD)
ALL: Final = z3.BitVecVal(2**52 - 1, WORD)


def within(part: Word, whole: Word) -> Bool:
    return part & ~whole == 0


def meets(one: Word, other: Word) -> Bool:
    return one & other != 0


def apart(one: Word, other: Word) -> Bool:
    return one & other == 0


def at_most_one(members: Word) -> Bool:
    return members & members - 1 == 0


def is_single(members: Word) -> Bool:
    return And(members != 0, at_most_one(members))


def when(condition: Bool, members: Word, otherwise: Word = EMPTY) -> Word:
    return z3.If(condition, members, otherwise)
