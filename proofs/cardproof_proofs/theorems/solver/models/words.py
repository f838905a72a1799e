"""A stand-in for the unsigned 64-bit words that the solver's kernel computes with."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Final

import z3

from cardproof_spec.logic import And, Bool, If, Implies, Int, Not, Or

WIDTH: Final = 64


def _bits(value: "Word | int") -> Sequence[Bool]:
    if isinstance(value, Word):
        return value.bits
    return [bool(value >> place & 1) for place in range(WIDTH)]


def _same(left: Bool, right: Bool) -> Bool:
    if isinstance(left, bool):
        return right if left else Not(right)
    return _same(right, left) if isinstance(right, bool) else left == right


def _bitwise(gate: Callable[[Bool, Bool], Bool]) -> Callable[["Word", "Word | int"], "Word"]:
    return lambda left, right: Word(map(gate, left.bits, _bits(right)))


def _zeros(places: int) -> list[Bool]:
    if not 0 <= places < WIDTH:
        raise ValueError(f"C does not define a shift by {places}")
    return [False] * places


class Word:
    """An unknown word. An operation that it lacks raises, and so fails the proof.

    It is a formula for each bit, lowest first: cvc5 cannot finish the same queries on bit-vectors.
    """

    def __init__(self, bits: Iterable[Bool]) -> None:
        self.bits = list(bits)

    @staticmethod
    def unknown(name: str, bits: int) -> "Word":
        """Any word below `2**bits`."""
        number = z3.BitVec(name, bits)
        return Word.of_bits({at: z3.Extract(at, at, number) == 1 for at in range(bits)})

    @staticmethod
    def of_bits(bits: Mapping[int, Bool]) -> "Word":
        return Word(bits.get(place, False) for place in range(WIDTH))

    __and__ = __rand__ = _bitwise(And)
    __or__ = __ror__ = _bitwise(Or)
    __xor__ = __rxor__ = _bitwise(lambda left, right: Not(_same(left, right)))

    def __add__(self, other: "Word") -> "Word":
        carries: list[Bool] = [False]
        for left, right in zip(self.bits[:-1], other.bits[:-1], strict=True):
            carries.append(Or(And(left, right), And(carries[-1], Or(left, right))))
        return self ^ other ^ Word(carries)

    def __invert__(self) -> "Word":
        return Word(map(Not, self.bits))

    def __lshift__(self, places: int) -> "Word":
        return Word((_zeros(places) + self.bits)[:WIDTH])

    def __rshift__(self, places: int) -> "Word":
        return Word(self.bits[places:] + _zeros(places))

    def __eq__(self, other: "Word | int") -> Bool:  # type: ignore[override]
        return And(*map(_same, self.bits, _bits(other)))

    def __ne__(self, other: "Word | int") -> Bool:  # type: ignore[override]
        return Not(self == other)

    def __bool__(self) -> bool:
        raise TypeError("a bit rule may not branch on a word")

    def has(self, place: int) -> Bool:
        return self.bits[place]

    def cards_in(self, pair: int) -> Int:
        return If(self.has(pair), 1, 0) + If(self.has(pair + 26), 1, 0)

    def lies_in(self, other: "Word | int") -> Bool:
        return And(*map(Implies, self.bits, _bits(other)))

    def meets(self, other: "Word | int") -> Bool:
        return Or(*(self & other).bits)

    def has_one_card_at_most(self) -> Bool:
        return Not(at_least(self, 2)[2])


def at_least(cards: Word, most: int) -> list[Bool]:
    """Item `n` says that a set has `n` cards or more, for `n` up to `most`.

    It counts in unary, pair by pair, so that Z3 can compare two counts as it goes round the pairs.
    """
    counts: list[Bool] = [True, *[False] * most]
    for pair in range(26):
        for card in (cards.has(pair), cards.has(pair + 26)):
            counts[1:] = [Or(counts[n + 1], And(counts[n], card)) for n in range(most)]
    return counts
