"""Saying things of sets that are words."""

from collections.abc import Sequence
from typing import Final

import z3

from cardproof_proofs.logic.terms import WORD, Word
from cardproof_proofs.reading.words import EMPTY
from cardproof_spec.logic import And, Bool, Or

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


def are_undivided(cards: Sequence[Word], sets: Sequence[Word]) -> list[Bool]:
    """What sets of one card are to other sets. Z3 is far faster with this than with `is_single`."""
    return [
        Or(within(card, other), apart(card, other))
        for card in cards
        for other in (*cards, *sets)
        if other is not card
    ]
