"""The whole of a game at somebody's table, as far as they have told it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

from cardproof.canfield import Move, State, View
from cardproof.canfield.formats.piles import Piles, Placed, view_of
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.transition import stock_size
from cardproof.canfield.view import SeenPile, Source, filled_pile
from cardproof.cards import Card
from cardproof.errors import IllegalMoveError, InvalidInputError


@dataclass(frozen=True)
class Record:
    start: View
    moves: tuple[Move, ...] = ()
    """The last may still be waiting for the cards that it turns up."""
    cards: tuple[Card, ...] = ()
    """Those that the moves turned up, in order."""
    has_ended: bool = False
    unturned: tuple[Card, ...] = ()
    """Told after the end: the reserve's from the top down, then the stock's, then the waste's."""

    @cached_property
    def views(self) -> list[View]:
        """The start, and the view after each move whose cards have been told."""
        return list(self._replayed())

    @property
    def view(self) -> View:
        return self.views[-1]

    @property
    def awaited(self) -> tuple[Source, ...]:
        """Where the cards that the last move turns up come from, until all have been told."""
        return self.view.turns_up(self.moves[-1]) if len(self.views) <= len(self.moves) else ()

    @property
    def told_early(self) -> tuple[Card, ...]:
        """Those of the awaited cards that have been told."""
        return tuple(card for card in self.cards if card in self.view.unseen)

    @property
    def was_joined(self) -> bool:
        """Whether it starts later than the deal."""
        start = self.start
        sizes = len(start.reserve), len(start.stock), start.redeals, {*map(len, start.tableau)}
        return sizes != (start.rules.reserve_size, stock_size(start.rules), 0, {1})

    def place_of(self, card: Card) -> str | None:
        """Where a card has been seen, if it has."""
        if card in self.told_early + self.unturned:
            return "just now"
        if card in self.view.unseen:
            return None
        view = self.view
        piles = {f"in {name}": pile for name, pile in zip(PILE_NAMES, view.tableau, strict=False)}
        others = {
            "in the reserve": view.reserve,
            "in the stock": view.stock,
            "in the waste": view.waste,
        }
        places = (place for place, pile in (piles | others).items() if card in pile)
        return next(places, "on its foundation")

    def corrected(self, typed: Card, real: Card) -> "Record":
        """The record with those two cards exchanged, as far as its moves then stay legal.

        It may have ended only because of the slip, so it is open unless unturned cards were told.
        """
        other = {typed: real, real: typed}

        def renamed(cards: Sequence[Card]) -> tuple[Card, ...]:
            return tuple(other.get(card, card) for card in cards)

        moves = tuple(
            Move(move.kind, other[move.card], move.pile) if move.card in other else move
            for move in self.moves
        )
        start, cards = _with_cards_renamed(self.start, other), renamed(self.cards)
        record = Record(start, moves, cards, bool(self.unturned), renamed(self.unturned))
        views: list[View] = []
        try:
            views.extend(record._replayed())
        except IllegalMoveError:
            seen = tuple(card for card in cards if card not in views[-1].unseen)
            return Record(start, moves[: len(views) - 1], seen)
        return record

    def deal(self) -> State | None:
        """The start with every card in its place, once at most one is still untold."""
        if len(self.view.unseen) - len(self.unturned) > 1:
            return None
        start, last = self.start, self.view
        reserve, talon = list(start.reserve), list(_talon(start))
        places = list(range(len(talon)))  # in the first talon, of the cards that are still there

        def learn(its_reserve: SeenPile, its_talon: SeenPile) -> None:
            reserve[: len(its_reserve)] = its_reserve
            for place, card in zip(places, its_talon, strict=True):
                talon[place] = card

        for before, view in zip(self.views, self.views[1:], strict=False):
            if len(_talon(view)) < len(places):
                del places[len(before.waste) - 1]
            learn(view.reserve, _talon(view))
        told = chain(self.unturned, last.unseen.difference(self.unturned))
        buried, stock, waste = (
            filled_pile(pile[::-1], told) for pile in (last.reserve, last.stock, last.waste)
        )
        learn(buried[::-1], waste[::-1] + stock)
        whole = tuple(filter(None, talon))
        return State(
            foundations=start.foundations,
            tableau=start.tableau,
            reserve=tuple(filter(None, reserve)),
            stock=whole[len(start.waste) :][::-1],
            waste=whole[: len(start.waste)],
            redeals=start.redeals,
            rules=start.rules,
        )

    def played(self, moves: Sequence[Move]) -> "Record":
        return replace(self, moves=(*self.moves, *moves))

    def before_each_answer(self) -> Iterator["Record"]:
        """The record as it was just before each move that turned up a card."""
        for count, (view, move) in enumerate(zip(self.views, self.moves, strict=False)):
            if view.turns_up(move):
                seen = tuple(card for card in self.cards if card not in view.unseen)
                yield Record(self.start, self.moves[:count], seen)

    def _replayed(self) -> Iterator[View]:
        view, cards = self.start, iter(self.cards)
        yield view
        for number, move in enumerate(self.moves, start=1):
            wanted = len(view.turns_up(move))
            shown = tuple(islice(cards, wanted))
            if len(shown) == wanted:
                yield (view := view.apply(move, shown))
            elif number < len(self.moves):
                raise InvalidInputError(f"{move} turns up a card that has not been named")


def _talon(view: View) -> SeenPile:
    return view.waste + view.stock[::-1]


def _with_cards_renamed(view: View, names: Mapping[Card, Card]) -> View:
    def placed(pile: SeenPile) -> list[Placed]:
        return [Placed(card and names.get(card, card), "the first position") for card in pile]

    founded = placed(tuple(chain(*view.foundations)))
    reserve, stock, waste = map(placed, (view.reserve, view.stock, view.waste))
    piles = Piles(founded, list(map(placed, view.tableau)), reserve, stock, waste, view.redeals)
    return view_of(piles, view.rules, view.sees)
