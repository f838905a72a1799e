"""The checker's numbering of the spec's cards."""

from collections.abc import Callable
from typing import Final

import z3

from cardproof_proofs.canfield.symbols import BASE
from cardproof_proofs.logic.tactics import opaque
from cardproof_proofs.logic.terms import Word
from cardproof_spec.canfield.cards import SPADES, suit
from cardproof_spec.canfield.table import Table, is_tableau
from cardproof_spec.logic import And, Bool, If, Int

PLACES: Final = tuple((member % 2 + 2 * (member // 26), member % 13) for member in range(52))
"""For each member of a word: its card's suit, and how far above the base it is."""


def card_with(suit: Int, height: Int) -> Int:
    return 4 * (If(BASE + height > 13, BASE + height - 13, BASE + height) - 1) + suit


@opaque
def named(suit: Int, height: Int) -> Int:
    return card_with(suit, height)


def card_under(table: Table, card: Int) -> Int:
    zone, slot = table.place(card)
    return table.at(zone, slot - 1)


def lies_across(table: Table, card: Int) -> Bool:
    """It is built, and just one of it and the card under it is a spade or a diamond."""
    zone, slot = table.place(card)
    differs = (suit(card) >= SPADES) != (suit(card_under(table, card)) >= SPADES)
    return And(is_tableau(zone), slot > 0, differs)


def word_of(holds: Callable[[Int], Bool], name: Callable[[Int, Int], Int] = named) -> Word:
    """The set of the cards of which something holds."""
    yes, no = z3.BitVecVal(1, 1), z3.BitVecVal(0, 1)
    bits = [z3.If(holds(name(*place)), yes, no) for place in PLACES]
    return z3.ZeroExt(12, z3.Concat(bits[::-1]))
