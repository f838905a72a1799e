"""The play's tables as words."""

from collections.abc import Callable
from typing import ClassVar

import z3

from cardproof_proofs.canfield.symbols import CARD, KIND, SLOT, TO_FOUNDATION, ZONE
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import Definition, definition, variables
from cardproof_proofs.logic.terms import Word
from cardproof_proofs.loss.loose_game import Cards
from cardproof_proofs.loss.named_cards import lies_across, word_of
from cardproof_proofs.loss.play import table
from cardproof_proofs.loss.sets import when
from cardproof_spec.canfield.table import RESERVE, TALON, is_foundation, is_tableau
from cardproof_spec.logic import And, Bool, Int


class CardSet:
    """The cards of which `holds(number, card)`, for each number. A call gives the word."""

    every: ClassVar[list["CardSet"]] = []

    def __init__(self, holds: Callable[[Int, Int], Bool]) -> None:
        self.has = definition(holds)
        number, _ = variables(holds)
        self.members = Definition(
            f"cards.{holds.__name__}",
            [number],
            z3.BitVecSort(52),
            lambda: word_of(lambda card: self.has(number, card)).arg(0),
        )
        self.members.stays_opaque = True
        self.every.append(self)

    def __call__(self, number: Int) -> Word:
        return z3.ZeroExt(12, self.members(number))

    def equation(self, number: Int) -> Fact:
        return self.members.equation(number)


@CardSet
def only(chosen: Int, card: Int) -> Bool:
    return card == chosen


@CardSet
def in_tableau(time: Int, card: Int) -> Bool:
    return is_tableau(ZONE(time, card))


@CardSet
def founded(time: Int, card: Int) -> Bool:
    return is_foundation(ZONE(time, card))


@CardSet
def bottoms(time: Int, card: Int) -> Bool:
    return And(is_tableau(ZONE(time, card)), SLOT(time, card) == 0)


@CardSet
def across(time: Int, card: Int) -> Bool:
    return lies_across(table(time), card)


@CardSet
def uncovered(time: Int, card: Int) -> Bool:
    return And(is_tableau(ZONE(time, card)), table(time).is_on_top(card))


@CardSet
def with_the_mover(time: Int, card: Int) -> Bool:
    return ZONE(time, card) == ZONE(time, CARD(time))


@CardSet
def reserve_bottom(count: Int, card: Int) -> Bool:
    return And(ZONE(0, card) == RESERVE, SLOT(0, card) < count)


@CardSet
def talon_before(count: Int, card: Int) -> Bool:
    return And(ZONE(0, card) == TALON, SLOT(0, card) < count)


def with_bottoms(time: Int) -> Cards:
    return Cards(in_tableau(time), founded(time), bottoms(time))


def real(time: Int) -> Cards:
    """The table at that time, as a position of the loose game."""
    return with_bottoms(time).forgetting()


def moves_a_card(time: Int) -> Bool:
    return KIND(time) >= TO_FOUNDATION


def mover(time: Int) -> Word:
    return when(moves_a_card(time), only(CARD(time)))


def goes_up(time: Int) -> Bool:
    return KIND(time) == TO_FOUNDATION
