"""The questions about a game that is already under way."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import NamedTuple

from cardproof.canfield import Rules, View
from cardproof.canfield.formats.piles import Piles, Placed, view_of
from cardproof.canfield.moves import PILE_NAMES
from cardproof.canfield.rules import counts_passes
from cardproof.canfield.transition import PACK_SIZE, height, stock_size
from cardproof.canfield.validation import check_pile
from cardproof.canfield.view import Sees
from cardproof.cards import PACK, Card
from cardproof.errors import InvalidInputError

Answer = tuple[Card, ...] | int


class Question(NamedTuple):
    name: str
    words: str
    allowed: range
    """The number, or how many cards."""
    wants_cards: bool = True


@dataclass(frozen=True)
class Joining:
    rules: Rules
    sees: Sees = "all"
    answers: tuple[tuple[str, Answer], ...] = ()

    @property
    def asking(self) -> Question | None:
        """None once the position is whole."""
        return next(islice(self._questions(), len(self.answers), None), None)

    def told(self, answer: Answer) -> "Joining":
        question = self.asking
        assert question is not None and question.wants_cards != isinstance(answer, int)
        size, allowed = answer if isinstance(answer, int) else len(answer), question.allowed
        if size not in allowed:
            span = f"{allowed[0]} to {allowed[-1]}" if len(allowed) > 1 else allowed[0]
            what = f"takes {span} of the cards" if question.wants_cards else f"is {span}"
            raise InvalidInputError(f"the answer {what}, not {size}")
        joining = replace(self, answers=(*self.answers, (question.name, answer)))
        seen = joining.seen()
        if repeated := next((card for card in seen if seen.count(card) > 1), None):
            where = "is on its foundation" if repeated in joining._founded() else "is given twice"
            raise InvalidInputError(f"{repeated} {where}")
        tops = joining._cards("foundations")
        if len({card.suit for card in tops}) < len(tops):
            raise InvalidInputError("a suit has one foundation; give only its top card")
        for number, name in enumerate(PILE_NAMES, start=1):
            check_pile(self.rules, joining._base(), number, joining._cards(name))
        return joining

    def seen(self) -> list[Card]:
        return [*self._founded(), *chain(*map(self._cards, (*PILE_NAMES, "reserve", "waste")))]

    def rows(self) -> list[str]:
        """The answers so far."""
        return [
            f"{name.capitalize()}: {told if isinstance(told, int) else ' '.join(map(str, told))}"
            for name, told in self.answers
        ]

    def view(self) -> View:
        """Once nothing is being asked. A position that the rules cannot reach is refused."""

        def placed(cards: Sequence[Card], name: str, size: int = 0) -> list[Placed]:
            return [Placed(card, name) for card in [*[None] * (size - len(cards)), *cards]]

        reserve, waste = (
            placed(self._cards(name), f"the {name}", self._number(f"{name} size"))
            for name in ("reserve", "waste")
        )
        piles = Piles(
            placed(self._founded(), "the foundations"),
            [placed(self._cards(name), name) for name in PILE_NAMES[: self.rules.piles]],
            reserve,
            placed((), "the stock", self._cards_left() - len(reserve) - len(waste)),
            waste,
            max(self._number("pass") - 1, 0),
        )
        return view_of(piles, self.rules, self.sees)

    def _questions(self) -> Iterator[Question]:
        """Each may depend on the answers to those before it."""
        rules = self.rules
        if not rules.fixed_base:
            yield Question("base", "The card at the bottom of any foundation", range(1, 2))
        yield Question("foundations", "The top card of each foundation", range(1, 5))
        for name in PILE_NAMES[: rules.piles]:
            yield Question(name, f"Pile {name}, top card last", range(PACK_SIZE))
        most = min(rules.reserve_size, self._cards_left())
        least = min(max(self._cards_left() - stock_size(rules), 0), most)
        sizes = range(least, most + 1)
        yield Question("reserve size", "How many cards are in the reserve", sizes, False)
        if reserve := self._number("reserve size"):
            size = reserve if rules.open_reserve else 1
            words = "The reserve, top card last" if rules.open_reserve else "The top of the reserve"
            yield Question("reserve", words, range(size, size + 1))
        most = min(stock_size(rules), self._cards_left() - reserve)
        yield Question("waste size", "How many cards are in the waste", range(most + 1), False)
        if waste := self._number("waste size"):
            words = "As many of the waste's top cards as you know, top card last"
            yield Question("waste", words, range(1, waste + 1))
        if counts_passes(rules):
            passes = range(1, (rules.passes or 1) + 1)
            yield Question("pass", "Which pass through the stock is this", passes, False)

    def _founded(self) -> list[Card]:
        """The lowest first."""
        base = self._base()
        tops = (*self._cards("foundations"), *self._cards("base"))
        cards = [
            card
            for card in PACK
            if card.rank == self.rules.fixed_base
            or any(
                card.suit is top.suit and height(card.rank, base) <= height(top.rank, base)
                for top in tops
            )
        ]
        return sorted(cards, key=lambda card: height(card.rank, base))

    def _base(self) -> int:
        return self.rules.fixed_base or next((card.rank for card in self._cards("base")), 1)

    def _cards_left(self) -> int:
        return PACK_SIZE - len(self._founded()) - sum(len(self._cards(it)) for it in PILE_NAMES)

    def _cards(self, name: str) -> tuple[Card, ...]:
        answer = dict(self.answers).get(name, ())
        return () if isinstance(answer, int) else answer

    def _number(self, name: str) -> int:
        answer = dict(self.answers).get(name)
        return answer if isinstance(answer, int) else 0
