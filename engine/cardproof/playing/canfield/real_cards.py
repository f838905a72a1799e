"""A game at somebody's table, as far as they have told it: what to ask next, and each answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from cardproof.canfield import Rules, View
from cardproof.canfield.formats.piles import Piles, Placed, view_of
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.transition import stock_size
from cardproof.cards import PACK, UNSEEN, Card
from cardproof.display.canfield.advice import after, cards_from, turned_up
from cardproof.errors import InvalidInputError
from cardproof.player import Advice
from cardproof.words import counted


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
            return sum(_opening_sizes(self.rules))
        return len(turned_up(self.view, self.adviser(self.view).moves))

    def question(self) -> str:
        if self.view is None:
            return self._opening_question()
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
        base, piles, reserve = (
            " ".join(str(card or UNSEEN) for card in part)
            for part in _opening_parts(self.typed, self.rules)
        )
        buried = "" if self.rules.open_reserve else f"{UNSEEN} x{self.rules.reserve_size - 1} "
        return [
            f"Base: {base}",
            f"Tableau: {piles}",
            f"Reserve: {buried}{reserve}",
            f"Stock: {UNSEEN} x{stock_size(self.rules)}",
        ]

    def _opening_question(self) -> str:
        base, piles, reserve = _opening_parts(self.typed, self.rules)
        if None in base:
            return "The base card, on its foundation"
        if names := [name for name, card in zip(PILE_NAMES, piles, strict=False) if card is None]:
            return f"The cards in piles {', '.join(names)}" if names[1:] else f"Pile {names[0]}"
        if not self.rules.open_reserve:
            return "The top of the reserve"
        if reserve[0] is None:
            return f"The {len(reserve)} cards of the reserve, top card last"
        return f"The rest of the reserve, {counted(reserve.count(None), 'card')}, top card last"

    def _only_deals(self) -> bool:
        if self.view is None or self.typed:
            return True
        return self.wanted > 0 and all(move.card is None for move in self.adviser(self.view).moves)

    def _told(self, card: Card) -> "Table":
        if card in self.typed:
            raise InvalidInputError(f"{card} is given twice")
        if card.rank == self.rules.fixed_base:
            raise InvalidInputError(f"{card} starts on its foundation under these rules")
        if self.view is not None and card not in self.view.unseen:
            raise InvalidInputError(f"{card} was already seen {_place_of(card, self.view)}")
        typed = (*self.typed, card)
        if len(typed) < self.wanted:
            return replace(self, typed=typed)
        if self.view is None:
            return replace(self, view=_opening(typed, self.rules), typed=())
        return replace(self, view=after(self.view, self.adviser(self.view).moves, typed), typed=())


def _opening_sizes(rules: Rules) -> tuple[int, int, int]:
    """How many cards must be told of the foundations, the tableau and the reserve."""
    return int(not rules.fixed_base), rules.piles, rules.reserve_size if rules.open_reserve else 1


def _opening_parts(typed: Sequence[Card], rules: Rules) -> list[list[Card | None]]:
    """The face-up cards of those three, with None for each that is still to be told."""
    cards = iter(typed)
    parts = [[next(cards, None) for _ in range(size)] for size in _opening_sizes(rules)]
    parts[0] += [card for card in PACK if card.rank == rules.fixed_base]
    return parts


def _opening(cards: Sequence[Card], rules: Rules) -> View:
    parts = _opening_parts(cards, rules)
    base, piles, seen = ([Placed(card, "") for card in part] for part in parts)
    unseen = [Placed(None, "")]
    reserve, stock = unseen * (rules.reserve_size - len(seen)) + seen, unseen * stock_size(rules)
    return view_of(Piles(base, [[card] for card in piles], reserve, stock, []), rules)


def _place_of(card: Card, view: View) -> str:
    places = {f"in {name}": pile for name, pile in zip(PILE_NAMES, view.tableau, strict=False)}
    others = {
        "in the reserve": view.reserve,
        "in the stock": view.stock,
        "in the waste": view.waste,
    }
    found = (place for place, pile in (places | others).items() if card in pile)
    return next(found, "on its foundation")
