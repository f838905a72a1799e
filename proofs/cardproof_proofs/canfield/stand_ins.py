"""Unknown cards, moves, piles and layouts for the engine's transition to run on."""

from collections.abc import Callable
from typing import NoReturn

from cardproof_proofs.symbolic import StandIn, SymBool, SymInt, decide, give_up, type_name
from cardproof_proofs.symbolic.values import number_of
from cardproof_spec.canfield import cards
from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau
from cardproof_spec.canfield.table import FOUNDATIONS, RESERVE, TABLEAU, TALON, Table
from cardproof_spec.logic import And, Bool, If, Int, Min, Pick


class SymCard(StandIn):
    stands_for, fields = "Card", ("rank", "suit", "is_red")

    def __init__(self, term: Int) -> None:
        self.term = term

    @property
    def rank(self) -> SymInt:
        return SymInt(cards.rank(self.term), "Rank")

    @property
    def suit(self) -> SymInt:
        return SymInt(cards.suit(self.term), "Suit")

    @property
    def is_red(self) -> SymBool:
        return SymBool(cards.is_red(self.term))

    def __eq__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(self.term == _number_of_card(other))

    def __ne__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(self.term != _number_of_card(other))


def _number_of_card(card: object) -> Int:
    if not isinstance(card, SymCard):
        give_up(f"{type_name(card)} is used with an unknown card, or as one")
    return card.term


class SymMove(StandIn):
    """A move of a known kind, and to a known pile, of an unknown card."""

    stands_for, fields = "Move", ("kind", "card", "pile")

    def __init__(self, move: Move) -> None:
        kinds = {Deal: "deal", Redeal: "redeal", ToFoundation: "foundation", ToTableau: "tableau"}
        self.kind = kinds[type(move)]
        self.card = None if isinstance(move, Deal | Redeal) else SymCard(move.card)
        self.pile = TABLEAU.index(move.target) if isinstance(move, ToTableau) else None


def _cannot_search(card: Int) -> NoReturn:
    give_up("only a part of one zone can be searched for a card")


class SymPile(StandIn):
    """A tuple of cards, of unknown length.

    `find` gives a card's index, or a number out of range if the card is not in the pile.
    """

    stands_for = "tuple[Card]"

    def __init__(
        self, length: Int, at: Callable[[Int], Int], find: Callable[[Int], Int] = _cannot_search
    ) -> None:
        self.length, self.at, self._find = length, at, find

    def __bool__(self) -> bool:
        return decide(self.length > 0)

    def __len__(self) -> SymInt:
        return SymInt(self.length)

    def __contains__(self, card: object) -> bool:
        return decide(self.holds(_number_of_card(card)))

    def index(self, card: SymCard, /) -> SymInt:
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

    def holds(self, card: Int) -> Bool:
        return self._has_index(self._find(card))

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
                give_up("the only slice with a step that is modelled is [::-1]")
            return self.turned_over()
        start = 0 if key.start is None else self._clamped(key.start)
        stop = self.length if key.stop is None else self._clamped(key.stop)
        return self.part(start, stop - Min(start, stop))

    def _has_index(self, index: Int) -> Bool:
        return And(index >= 0, index < self.length)

    def _from_start(self, key: int | SymInt) -> Int:
        index = number_of(key)
        return If(index < 0, index + self.length, index)

    def _clamped(self, key: int | SymInt) -> Int:
        index = self._from_start(key)
        return If(index < 0, 0, Min(index, self.length))


Cards = SymPile | tuple[SymCard, ...]


def as_pile(pile: Cards) -> SymPile:
    if isinstance(pile, SymPile):
        return pile
    if type_name(pile) != SymPile.stands_for:
        give_up(f"{type_name(pile)} is used with an unknown pile")
    return SymPile(len(pile), lambda index: Pick([card.term for card in pile] or [-1], index))


def fields_of(table: Table, piles: int) -> dict[str, object]:
    """The fields of the engine's layout for a valid table, in which no card is in two slots."""

    def pile(zone: int) -> SymPile:
        def find(card: Int) -> Int:
            its_zone, slot = table.place(card)
            return If(its_zone == zone, slot, -1)

        return SymPile(table.length(zone), lambda slot: table.at(zone, slot), find)

    return {
        "base": SymInt(table.base, "Rank"),
        "foundations": tuple(map(pile, FOUNDATIONS)),
        "tableau": tuple(map(pile, TABLEAU[:piles])),
        "reserve": pile(RESERVE),
        "stock": pile(TALON).part(table.waste, table.stock).turned_over(),
        "waste": pile(TALON).part(0, table.waste),
        "redeals": SymInt(table.redeals),
    }
