"""Symbolic cards and sets of cards, for the engine's transition to run on."""

from collections.abc import Iterable
from contextlib import AbstractContextManager
from dataclasses import replace
from typing import Any
from unittest.mock import patch

from cardproof.burt import transition
from cardproof_proofs.symbolic import SymInt, decide
from cardproof_spec.burt.cards import points, rank
from cardproof_spec.burt.table import Table
from cardproof_spec.logic import Int, Or


class SymCard:
    def __init__(self, number: Int) -> None:
        self.number, self.rank = number, SymInt(rank(number))

    # Two stand-ins may be one card, so comparing them by identity would be unsound.
    def __eq__(self, other: object) -> bool:
        return isinstance(other, SymCard) and decide(self.number == other.number)

    def __hash__(self) -> int:
        return 0


class SymCardSet:
    """The used cards of a table, as a `frozenset`."""

    def __init__(self, table: Table) -> None:
        self.table = table

    def __contains__(self, card: SymCard) -> bool:
        return decide(self.table.has_used(card.number))

    def __bool__(self) -> bool:
        return decide(Or(*self.table.used))

    def __or__(self, cards: Iterable[SymCard]) -> "SymCardSet":
        numbers = [card.number for card in cards]
        used = (
            Or(is_used, *(number == card for number in numbers))
            for card, is_used in enumerate(self.table.used)
        )
        return SymCardSet(replace(self.table, used=tuple(used)))


def symbolic_engine() -> AbstractContextManager[object]:
    """While this is open, the transition module takes stand-ins.

    Python's `len` can return only an `int`. `value` is proved equal to `points` on its own and
    then replaced by it, or six cards would multiply every path by 64.
    """
    return patch.multiple(transition, create=True, len=_length, value=_value)


def _length(items: Any) -> SymInt | int:
    return SymInt(items.table.cards_used) if isinstance(items, SymCardSet) else len(items)


def _value(card: SymCard) -> SymInt:
    return SymInt(points(card.number))
