"""Saying things of the cards of a play's tables."""

from collections.abc import Callable, Iterable
from typing import Any, Final

import z3

from cardproof_proofs.canfield.symbols import AT, LENGTH, SLOT, ZONE
from cardproof_proofs.logic.kernel import Fact
from cardproof_proofs.logic.tactics import SORTS, Definition, flat, prove, variables
from cardproof_proofs.logic.terms import variable
from cardproof_spec.canfield.cards import PACK_SIZE, is_card
from cardproof_spec.canfield.table import TABLEAU, is_foundation, is_tableau
from cardproof_spec.logic import And, Bool, If, Implies, Int, Not

NO_ZONE: Final = -1
ANY_CARD: Final = variable("any.card", SORTS[Int])


def is_placed(time: Int, card: Int) -> Bool:
    return is_tableau(ZONE(time, card))


def is_up(time: Int, card: Int) -> Bool:
    return is_foundation(ZONE(time, card))


def is_bottom(time: Int, card: Int) -> Bool:
    return And(is_placed(time, card), SLOT(time, card) == 0)


def is_built(time: Int, card: Int) -> Bool:
    return And(is_placed(time, card), SLOT(time, card) > 0)


def is_top(time: Int, card: Int) -> Bool:
    return And(is_placed(time, card), SLOT(time, card) == LENGTH(time, ZONE(time, card)) - 1)


def card_under(time: Int, card: Int) -> Int:
    return AT(time, ZONE(time, card), SLOT(time, card) - 1)


def how_many(conditions: Iterable[Bool]) -> Int:
    return sum(If(condition, 1, 0) for condition in conditions)


def piles(time: Int, skipped: Int = NO_ZONE) -> Int:
    """The piles in use, but for one zone."""
    return how_many(And(skipped != zone, LENGTH(time, zone) > 0) for zone in TABLEAU)


class ForEveryCard:
    """A claim about the last parameter, for every card: it is the claim at a worst card."""

    def __init__(self, claim: Callable[..., Bool]) -> None:
        *self._parameters, card = every = variables(claim)
        self._claim, name = claim, f"family.{claim.__name__}"
        self._of_one = Definition(
            name, every, SORTS[Bool], lambda: Implies(is_card(card), claim(*every))
        )
        self._worst = Definition(f"{name}.worst", self._parameters, SORTS[Int], self._first_failure)
        self._of_one.stays_opaque = self._worst.stays_opaque = True
        self._general: Fact | None = None

    def __call__(self, *values: Any) -> Any:
        return self._of_one(*values, self._worst(*values))

    def at(self, *values: Any) -> Fact:
        """If it holds of every card, it holds of the last of the values."""
        if self._general is None:
            given = self._parameters
            holds = And(self(*given), is_card(ANY_CARD))
            folded = prove(
                Implies(holds, self._of_one(*given, ANY_CARD)), [self._worst.equation(*given)]
            )
            self._general = prove(
                Implies(holds, self._claim(*given, ANY_CARD)),
                [folded, self._of_one.equation(*given, ANY_CARD)],
            )
        names = flat([*self._parameters, ANY_CARD])
        return self._general.at(dict(zip(names, flat(values), strict=True)))

    def proved(self, premise: Bool, values: Iterable[Any], proof: Callable[[Bool], Fact]) -> Fact:
        """That the premise gives it, from a `proof` of that claim about `ANY_CARD`."""
        given = list(values)
        general = proof(Implies(And(premise, is_card(ANY_CARD)), self._claim(*given, ANY_CARD)))
        worst = self._worst(*given)
        by = [general.at({ANY_CARD: worst}), self._of_one.equation(*given, worst)]
        return prove(Implies(premise, self(*given)), by)

    def _first_failure(self) -> Int:
        worst: Int = z3.IntVal(0)
        for card in range(PACK_SIZE):
            worst = If(Not(self._of_one(*self._parameters, card)), card, worst)
        return worst
