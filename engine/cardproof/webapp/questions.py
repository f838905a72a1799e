"""Asking for a position, one card or one number at a time. The page holds the answers so far."""

from collections.abc import Iterable, Sequence
from typing import Literal, TypedDict

from cardproof.canfield.view import Sees, as_sees
from cardproof.cards import PACK, Card
from cardproof.display.canfield.plain_moves import without_notation
from cardproof.errors import InvalidInputError
from cardproof.player import advise
from cardproof.playing.real_cards.joining import Joining
from cardproof.playing.real_cards.opening import Opening
from cardproof.playing.real_cards.record import Record
from cardproof.playing.real_cards.table import Table
from cardproof.webapp.links import link_to, own_deal, rules_in

Topic = Literal["fresh deal", "game under way", "every card"]
Told = Sequence[Sequence[str] | int]


class Question(TypedDict):
    words: str
    wants_cards: bool
    least: int
    most: int
    """Of the number, or of the cards in one answer."""
    seen: list[str]
    """The cards that cannot be the answer."""


class Asking(TypedDict):
    question: Question | None
    """Null once all is told."""
    link: str | None
    """To the deal, once every card is told."""


def ask_for_position(*, rules: str, topic: Topic, told: Told) -> Asking:
    found = position_from(rules, "all", topic, told)
    if not isinstance(found, Record):
        return Asking(question=found, link=None)
    deal = found.deal() if topic == "every card" else None
    return Asking(question=None, link=deal and link_to(own_deal(deal)))


def position_from(rules: str, sees: Sees, topic: Topic, told: Told) -> Record | Question:
    """The next question, until the answers are enough."""
    chosen, sees = rules_in(rules), as_sees(sees)
    if topic == "game under way":
        return _joined(Joining(chosen, sees), told)
    opening, cards = Opening(chosen, sees), [card for each in told for card in _cards(each)]
    opening, later = opening.told(cards[: opening.wanted]), cards[opening.wanted :]
    if opening.wanted:
        bases = (card for card in PACK if card.rank == chosen.fixed_base)
        return one_card(opening.question(), [*opening.typed, *bases])
    if topic == "fresh deal":
        return Record(opening.view())
    table = Table(Record(opening.view(), has_ended=True), advise).told(later)
    return next_card(table) if table.unturned_wanted else table.record


def next_card(table: Table) -> Question:
    return one_card(table.question(), seen_in(table.record))


def seen_in(record: Record) -> list[Card]:
    return [card for card in PACK if record.place_of(card)]


def one_card(words: str, seen: Iterable[Card]) -> Question:
    return Question(
        words=without_notation(words), wants_cards=True, least=1, most=1, seen=list(map(str, seen))
    )


def _joined(joining: Joining, told: Told) -> Record | Question:
    for answer in told:
        if (asked := joining.asking) is None or asked.wants_cards == isinstance(answer, int):
            raise InvalidInputError("those answers do not fit the questions")
        joining = joining.told(answer if isinstance(answer, int) else _cards(answer))
    if (asked := joining.asking) is None:
        return Record(joining.view())
    # The base card may also be the top of its foundation.
    seen = () if asked.name == "foundations" else joining.seen()
    return Question(
        words=without_notation(asked.words),
        wants_cards=asked.wants_cards,
        least=asked.allowed[0],
        most=asked.allowed[-1],
        seen=list(map(str, seen)),
    )


def _cards(answer: Sequence[str] | int) -> tuple[Card, ...]:
    if isinstance(answer, int):
        raise InvalidInputError("those answers do not fit the questions")
    return tuple(map(Card, answer))
