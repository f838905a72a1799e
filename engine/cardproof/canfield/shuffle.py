"""Solvitaire's shuffle, with the generator MT19937 seeded from one word as C++ does it.

`random.seed` mixes its seed differently, and loading a state into it takes longer than the shuffle.
"""

import cython

from cardproof.cards import Card


def shuffled(cards: tuple[Card, ...], seed: int) -> tuple[Card, ...]:
    if not cython.compiled:
        words = [0] * 624
    words[0] = word = seed
    for index in range(1, 624):
        words[index] = word = (1812433253 * (word ^ word >> 30) + index) & 0xFFFFFFFF
    pack, index = list(cards), 0
    for last in range(len(pack) - 1, 0, -1):
        bucket, other = 0x100000000 // (last + 1), last + 1
        while other > last:
            # Each word is renewed when it is needed, which gives the same as all at once.
            word = _twisted(words[index], words[(index + 1) % 624], words[(index + 397) % 624])
            words[index] = word
            index = (index + 1) % 624
            other = _tempered(word) // bucket
        pack[last], pack[other] = pack[other], pack[last]
    return tuple(pack)


def _twisted(word: int, following: int, distant: int) -> int:
    joined = word & 0x80000000 | following & 0x7FFFFFFF
    return distant ^ joined >> 1 ^ (joined & 1) * 0x9908B0DF


def _tempered(word: int) -> int:
    word ^= word >> 11
    word ^= word << 7 & 0x9D2C5680
    word ^= word << 15 & 0xEFC60000
    return word ^ word >> 18
