"""Unknown cards, sets of cards and records, for the engine's transition to run on."""

from dataclasses import replace

from cardproof_proofs.symbolic import StandIn, SymBool, SymInt, decide, give_up, type_name
from cardproof_spec.burt.cards import rank
from cardproof_spec.burt.table import Table
from cardproof_spec.logic import Int, Not, Or


class SymCard(StandIn):
    stands_for, fields = "Card", ("rank",)

    def __init__(self, number: Int) -> None:
        self.number, self.rank = number, SymInt(rank(number), "Rank")

    def __eq__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(self.number == number_of_card(other))

    def __ne__(self, other: object) -> SymBool:  # type: ignore[override]
        return SymBool(Not((self == other).term))


def number_of_card(card: object) -> Int:
    if not isinstance(card, SymCard):
        give_up(f"{type_name(card)} is used with an unknown card, or as one")
    return card.number


class SymHand(StandIn):
    """The record of an earlier hand. Play may carry it along, but not look at it."""

    stands_for = "Hand"


class NewCards(StandIn):
    """`{card}`, which can only be added to the used cards."""

    stands_for = "set"

    def __init__(self, *cards: object) -> None:
        self.numbers = [*map(number_of_card, cards)]


class SymCardSet(StandIn):
    """The used cards of a table."""

    stands_for = "frozenset"

    def __init__(self, table: Table) -> None:
        self.table = table

    @staticmethod
    def empty(*members: object) -> "SymCardSet":
        if members:
            give_up("only an empty frozenset is modelled")
        return SymCardSet(Table())

    def __contains__(self, card: object) -> bool:
        return decide(self.table.has_used(number_of_card(card)))

    def __bool__(self) -> bool:
        return decide(Or(*self.table.used))

    def __len__(self) -> SymInt:
        return SymInt(self.table.cards_used)

    def __or__(self, cards: object) -> "SymCardSet":
        if not isinstance(cards, NewCards):
            give_up(f"adding {type_name(cards)} to an unknown frozenset is not modelled")
        used = (
            Or(is_used, *(number == card for number in cards.numbers))
            for card, is_used in enumerate(self.table.used)
        )
        return SymCardSet(replace(self.table, used=tuple(used)))
