"""The kernel's source, and a stand-in for the unsigned 64-bit words that it computes with."""

import operator
from collections.abc import Callable, Mapping
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from typing import Any, Final

import z3

from cardproof.solver import kernel
from cardproof_spec.logic import And, Bool, If, Int, Not, Or

WIDTH: Final = 64


def _from_source(name: str) -> Any:
    """An import would find the compiled module, which takes no stand-ins and hides its rules."""
    path = Path(kernel.__file__).with_name(f"{name}.py")
    spec = spec_from_file_location(f"{__name__}.{name}", path)
    if spec is None or spec.loader is None:
        raise ImportError(f"cannot load {path}")
    module = module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


games: Final = _from_source("games")


def _term(value: "Word | int") -> z3.BitVecRef:
    return value.term if isinstance(value, Word) else z3.BitVecVal(value, WIDTH)


def _bitwise(operation: Callable[[Any, Any], Any]) -> Callable[["Word", "Word | int"], "Word"]:
    return lambda left, right: Word(operation(left.term, _term(right)))


def _distance(places: int) -> int:
    if not 0 <= places < WIDTH:
        raise ValueError(f"C does not define a shift by {places}")
    return places


class Word:
    """An unknown word. An operation that it lacks raises, and so fails the proof."""

    def __init__(self, term: z3.BitVecRef) -> None:
        self.term = term

    @staticmethod
    def unknown(name: str, bits: int) -> "Word":
        """Any word below `2**bits`."""
        return Word(z3.ZeroExt(WIDTH - bits, z3.BitVec(name, bits)))

    @staticmethod
    def of_bits(bits: Mapping[int, Bool]) -> "Word":
        one, zero = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)
        places = reversed(range(WIDTH))
        return Word(
            z3.Concat([z3.If(bits[at], one, zero) if at in bits else zero for at in places])
        )

    @staticmethod
    def either(condition: Bool, then: "Word | int", otherwise: "Word | int") -> "Word":
        return Word(z3.If(condition, _term(then), _term(otherwise)))

    __and__ = __rand__ = _bitwise(operator.and_)
    __or__ = __ror__ = _bitwise(operator.or_)
    __xor__ = __rxor__ = _bitwise(operator.xor)

    def __invert__(self) -> "Word":
        return Word(~self.term)

    def __lshift__(self, places: int) -> "Word":
        return Word(self.term << _distance(places))

    def __rshift__(self, places: int) -> "Word":
        return Word(z3.LShR(self.term, _distance(places)))

    def __eq__(self, other: "Word | int") -> Bool:  # type: ignore[override]
        return self.term == _term(other)

    def __ne__(self, other: "Word | int") -> Bool:  # type: ignore[override]
        return Not(self == other)

    def __bool__(self) -> bool:
        raise TypeError("a bit rule may not branch on a word")

    def has(self, place: int) -> Bool:
        return z3.Extract(place, place, self.term) == 1

    def cards_in(self, pair: int) -> Int:
        return If(self.has(pair), 1, 0) + If(self.has(pair + 26), 1, 0)

    def lies_in(self, other: "Word | int") -> Bool:
        return (self & ~other) == 0

    def meets(self, other: "Word | int") -> Bool:
        return (self & other) != 0

    def has_one_bit_at_most(self) -> Bool:
        return (Word(self.term - 1) & self) == 0

    def has_one_bit(self) -> Bool:
        return And(self != 0, self.has_one_bit_at_most())


def at_least(cards: Word, most: int) -> list[Bool]:
    """Item `n` says that a set has `n` cards or more, for `n` up to `most`.

    It counts in unary, pair by pair, so that Z3 can compare two counts as it goes round the pairs.
    """
    counts: list[Bool] = [True, *[False] * most]
    for pair in range(26):
        for card in (cards.has(pair), cards.has(pair + 26)):
            counts[1:] = [Or(counts[n + 1], And(counts[n], card)) for n in range(most)]
    return counts
