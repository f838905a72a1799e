"""Winning, and the money."""

from typing import Final

from cardproof_spec.canfield.cards import SUIT_SIZE
from cardproof_spec.canfield.table import FOUNDATIONS, Table
from cardproof_spec.logic import And, Bool, If, Int

PRICE_OF_PACK: Final = 50
PAY_PER_CARD: Final = 5
PAY_FOR_WIN: Final = 500


def foundation_cards(table: Table) -> Int:
    return sum(table.length(zone) for zone in FOUNDATIONS)


def is_won(table: Table) -> Bool:
    """Every foundation holds a whole suit."""
    return And(*(table.length(zone) == SUIT_SIZE for zone in FOUNDATIONS))


def net(table: Table) -> Int:
    return If(is_won(table), PAY_FOR_WIN, PAY_PER_CARD * foundation_cards(table)) - PRICE_OF_PACK
