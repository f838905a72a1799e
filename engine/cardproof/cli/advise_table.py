"""A game at somebody's table, as far as they have told it: what to ask next, and each answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Final

from cardproof.canfield import Rules, View
from cardproof.canfield.moves import PILE_NAMES, PILES
from cardproof.canfield.piles import Piles, Placed, view_of
from cardproof.canfield.transition import RESERVE_SIZE, STOCK_SIZE
from cardproof.canfield.view import UNSEEN
from cardproof.cards import Card
from cardproof.display.advice import after, cards_from, turned_up
from cardproof.errors import InvalidInputError
from cardproof.player import Advice

_OPENING_CARDS: Final = 1 + PILES + 1  # the base, the piles and the top of the reserve


@dataclass(frozen=True)
class Table:
    rules: Rules
    adviser: Callable[[View], Advice]
    view: View | None
    """The position before the present advice; None until the opening has been told."""
    typed: tuple[Card, ...] = ()
    """The start of an answer that needs more cards."""

    @property
    def wanted(self) -> int:
        """The cards in a whole answer. None are wanted after advice that turns up nothing."""
        if self.view is None:
            return _OPENING_CARDS
        return len(turned_up(self.view, self.adviser(self.view).moves))

    def question(self) -> str:
        if self.view is None:
            if not self.typed:
                return "The base card, on its foundation"
            if len(self.typed) > PILES:
                return "The top of the reserve"
            piles = PILE_NAMES[len(self.typed) - 1 :]
            return f"The cards in piles {', '.join(piles)}" if piles[1:] else f"Pile {piles[0]}"
        sources = turned_up(self.view, self.adviser(self.view).moves)
        question = cards_from(sources).capitalize() + (", top card last" if sources[1:] else "")
        return question + (f", after {' '.join(map(str, self.typed))}" if self.typed else "")

    def told(self, cards: Sequence[Card]) -> "Table":
        """One answer may run on into the next, as long as nothing but dealing lies between."""
        table = self
        for index, card in enumerate(cards):
            if index and not table._only_deals():
                raise InvalidInputError(f"there are moves to play before {card} can show")
            table = table._told(card)
        return table

    def opening_rows(self) -> list[str]:
        """The board of an opening that has been told in part."""
        base, *piles, top = [*map(str, self.typed), *[UNSEEN] * _OPENING_CARDS][:_OPENING_CARDS]
        return [
            f"Base: {base}",
            f"Tableau: {' '.join(piles)}",
            f"Reserve: {UNSEEN} x{RESERVE_SIZE - 1} {top}",
            f"Stock: {UNSEEN} x{STOCK_SIZE}",
        ]

    def _only_deals(self) -> bool:
        if self.view is None or self.typed:
            return True
        return self.wanted > 0 and all(move.card is None for move in self.adviser(self.view).moves)

    def _told(self, card: Card) -> "Table":
        if card in self.typed:
            raise InvalidInputError(f"{card} is given twice")
        if self.view is not None and card not in self.view.unseen:
            raise InvalidInputError(f"{card} was already seen {_place_of(card, self.view)}")
        typed = (*self.typed, card)
        if len(typed) < self.wanted:
            return replace(self, typed=typed)
        if self.view is None:
            return replace(self, view=_opening(typed, self.rules), typed=())
        return replace(self, view=after(self.view, self.adviser(self.view).moves, typed), typed=())


def _opening(cards: Sequence[Card], rules: Rules) -> View:
    base, *piles, top = (Placed(card, "") for card in cards)
    unseen = [Placed(None, "")]
    reserve, stock = [*unseen * (RESERVE_SIZE - 1), top], unseen * STOCK_SIZE
    return view_of(Piles([base], [[card] for card in piles], reserve, stock, []), rules)


def _place_of(card: Card, view: View) -> str:
    places = {f"in {name}": pile for name, pile in zip(PILE_NAMES, view.tableau, strict=True)}
    others = {
        "in the reserve": view.reserve,
        "in the stock": view.stock,
        "in the waste": view.waste,
    }
    found = (place for place, pile in (places | others).items() if card in pile)
    return next(found, "on its foundation")
