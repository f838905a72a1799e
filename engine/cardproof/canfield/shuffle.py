"""Solvitaire's shuffle, with the generator MT19937 seeded from one word as C++ does it.

`random.seed` mixes its seed differently, and loading a state into it takes longer than the shuffle.
"""

import cython

from cardproof.cards import Card

# Named, since Cython takes so large a literal for a Python object.
_WORD, _HIGH_BIT, _TWIST = 0xFFFFFFFF, 0x80000000, 0x9908B0DF
_TEMPER_B, _TEMPER_C = 0x9D2C5680, 0xEFC60000


def shuffled(cards: tuple[Card, ...], seed: int) -> tuple[Card, ...]:
    if not cython.compiled:
        words = [0] * 624
    words[0] = word = seed
    for index in range(1, 624):
        words[index] = word = (1812433253 * (word ^ word >> 30) + index) & _WORD
    pack, index = list(cards), 0
    for last in range(len(pack) - 1, 0, -1):
        bucket, other = (_WORD + 1) // (last + 1), last + 1
        while other > last:
            # Each word is renewed when it is needed, which gives the same as all at once.
            word = _twisted(words[index], words[(index + 1) % 624], words[(index + 397) % 624])
            words[index] = word
            index = (index + 1) % 624
            other = _tempered(word) // bucket
        pack[last], pack[other] = pack[other], pack[last]
    return tuple(pack)


def _twisted(word: int, following: int, distant: int) -> int:
    joined = word & _HIGH_BIT | following & ~_HIGH_BIT
    return distant ^ joined >> 1 ^ (joined & 1) * _TWIST


def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= word << 7 & _TEMPER_B
    word ^= word << 15 & _TEMPER_C
    return word ^ word >> 18
