"""The questions about a fresh deal."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from cardproof.canfield import Rules, View
from cardproof.canfield.formats.piles import Piles, Placed, view_of
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.transition import stock_size
from cardproof.canfield.view import Sees
from cardproof.cards import PACK, UNSEEN, Card
from cardproof.errors import InvalidInputError
from cardproof.words import counted


@dataclass(frozen=True)
class Opening:
    rules: Rules
    sees: Sees = "all"
    typed: tuple[Card, ...] = ()

    @property
    def wanted(self) -> int:
        return sum(self._sizes()) - len(self.typed)

    def question(self) -> str:
        base, piles, reserve = self._parts()
        if None in base:
            return "The base card, on its foundation"
        if names := [name for name, card in zip(PILE_NAMES, piles, strict=False) if card is None]:
            return f"The cards in piles {', '.join(names)}" if names[1:] else f"Pile {names[0]}"
        if not self.rules.open_reserve:
            return "The top of the reserve"
        if reserve[0] is None:
            return f"The {len(reserve)} cards of the reserve, top card last"
        return f"The rest of the reserve, {counted(reserve.count(None), 'card')}, top card last"

    def told(self, cards: Sequence[Card]) -> "Opening":
        """At most as many as are `wanted`."""
        typed = (*self.typed, *cards)
        for card in cards:
            if typed.count(card) > 1:
                raise InvalidInputError(f"{card} is given twice")
            if card.rank == self.rules.fixed_base:
                raise InvalidInputError(f"{card} starts on its foundation under these rules")
        return replace(self, typed=typed)

    def view(self) -> View:
        """Once no card is `wanted`."""
        rules, unseen = self.rules, [Placed(None, "")]
        base, piles, seen = ([Placed(card, "") for card in part] for part in self._parts())
        reserve, stock = (
            unseen * (rules.reserve_size - len(seen)) + seen,
            unseen * stock_size(rules),
        )
        return view_of(
            Piles(base, [[card] for card in piles], reserve, stock, []), rules, self.sees
        )

    def rows(self) -> list[str]:
        """The board so far, as a file would have it."""
        base, piles, reserve = (
            " ".join(str(card or UNSEEN) for card in part) for part in self._parts()
        )
        buried = "" if self.rules.open_reserve else f"{UNSEEN} x{self.rules.reserve_size - 1} "
        return [
            f"Base: {base}",
            f"Tableau: {piles}",
            f"Reserve: {buried}{reserve}",
            f"Stock: {UNSEEN} x{stock_size(self.rules)}",
        ]

    def _sizes(self) -> tuple[int, int, int]:
        """How many cards must be told of the foundations, the tableau and the reserve."""
        rules = self.rules
        return (
            int(not rules.fixed_base),
            rules.piles,
            rules.reserve_size if rules.open_reserve else 1,
        )

    def _parts(self) -> list[list[Card | None]]:
        """The face-up cards of those three, with None for each that is still to be told."""
        cards = iter(self.typed)
        parts = [[next(cards, None) for _ in range(size)] for size in self._sizes()]
        parts[0] += [card for card in PACK if card.rank == self.rules.fixed_base]
        return parts
