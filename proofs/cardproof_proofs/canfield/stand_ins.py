"""Unknown cards, piles and layouts for the engine's transition to run on."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NoReturn

from cardproof.canfield import transition
from cardproof.canfield.transition import Layout
from cardproof_proofs.symbolic import SymBool, SymInt, decide, term_of
from cardproof_spec.canfield import cards
from cardproof_spec.canfield.table import FOUNDATIONS, RESERVE, TABLEAU, TALON, Table
from cardproof_spec.logic import And, Bool, If, Int, Min, Pick


class SymCard:
    def __init__(self, term: Int) -> None:
        self.term = term

    @property
    def rank(self) -> SymInt:
        return SymInt(cards.rank(self.term))

    @property
    def suit(self) -> SymInt:
        return SymInt(cards.suit(self.term))

    @property
    def is_red(self) -> SymBool:
        return SymBool(cards.is_red(self.term))

    def __eq__(self, other: "SymCard") -> SymBool:  # type: ignore[override]
        return SymBool(self.term == other.term)

    def __ne__(self, other: "SymCard") -> SymBool:  # type: ignore[override]
        return SymBool(self.term != other.term)


def _cannot_search(card: Int) -> NoReturn:
    raise TypeError("only a part of one zone can be searched for a card")


class SymPile:
    """A tuple of cards, of unknown length.

    `find` gives a card's index, or a number out of range if the card is not in the pile.
    """

    def __init__(
        self, length: Int, at: Callable[[Int], Int], find: Callable[[Int], Int] = _cannot_search
    ) -> None:
        self.length, self.at, self._find = length, at, find

    def __bool__(self) -> bool:
        return decide(self.length > 0)

    def __contains__(self, card: SymCard) -> bool:
        return decide(self._has_index(self._find(card.term)))

    def index(self, card: SymCard) -> SymInt:
        if card not in self:
            raise ValueError("the card is not in the pile")
        return SymInt(self._find(card.term))

    def __getitem__(self, key: int | SymInt | slice) -> "SymCard | SymPile":
        if isinstance(key, slice):
            return self._slice(key)
        index = self._from_start(key)
        if not decide(self._has_index(index)):
            raise IndexError("the index is outside the pile")
        return SymCard(self.at(index))

    def __add__(self, other: "Cards") -> "SymPile":
        upper = as_pile(other)
        return SymPile(
            self.length + upper.length,
            lambda index: If(index < self.length, self.at(index), upper.at(index - self.length)),
        )

    def __radd__(self, other: "Cards") -> "SymPile":
        return as_pile(other) + self

    def __eq__(self, other: object) -> NoReturn:
        raise TypeError("piles cannot be compared")

    def __iter__(self) -> NoReturn:
        raise TypeError("a pile of unknown length cannot be looped over")

    def part(self, start: Int, length: Int) -> "SymPile":
        return SymPile(
            length, lambda index: self.at(start + index), lambda card: self._find(card) - start
        )

    def turned_over(self) -> "SymPile":
        last = self.length - 1
        return SymPile(
            self.length, lambda index: self.at(last - index), lambda card: last - self._find(card)
        )

    def _slice(self, key: slice) -> "SymPile":
        if key.step is not None:
            if not (key.start is None and key.stop is None and key.step == -1):
                raise TypeError("the only slice with a step is [::-1]")
            return self.turned_over()
        start = 0 if key.start is None else self._clamped(key.start)
        stop = self.length if key.stop is None else self._clamped(key.stop)
        return self.part(start, stop - Min(start, stop))

    def _has_index(self, index: Int) -> Bool:
        return And(index >= 0, index < self.length)

    def _from_start(self, key: int | SymInt) -> Int:
        index = term_of(key)
        return If(index < 0, index + self.length, index)

    def _clamped(self, key: int | SymInt) -> Int:
        index = self._from_start(key)
        return If(index < 0, 0, Min(index, self.length))


Cards = SymPile | tuple[SymCard, ...]


def as_pile(pile: Cards) -> SymPile:
    if isinstance(pile, SymPile):
        return pile
    if not isinstance(pile, tuple):
        raise TypeError(f"{type(pile).__name__} is not a pile")
    return SymPile(len(pile), lambda index: Pick([card.term for card in pile] or [-1], index))


@contextmanager
def symbolic_len() -> Iterator[None]:
    """Python's `len` must return a plain `int`, so the transition gets one that need not."""
    names = vars(transition)
    names["len"] = lambda value: SymInt(value.length) if isinstance(value, SymPile) else len(value)
    try:
        yield
    finally:
        del names["len"]


def layout_of(table: Table) -> Layout:
    """A valid table of the spec, in the engine's form."""

    def pile(zone: int) -> Any:
        def find(card: Int) -> Int:
            its_zone, slot = table.place(card)
            return If(its_zone == zone, slot, -1)

        return SymPile(table.length(zone), lambda slot: table.at(zone, slot), find)

    base: Any = SymInt(table.base)
    return Layout(
        base=base,
        foundations=tuple(map(pile, FOUNDATIONS)),
        tableau=tuple(map(pile, TABLEAU)),
        reserve=pile(RESERVE),
        stock=pile(TALON).part(table.waste, table.stock).turned_over(),
        waste=pile(TALON).part(0, table.waste),
    )
