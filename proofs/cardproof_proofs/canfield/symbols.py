"""The fixed symbols for any rules of Canfield, and for any play under them."""

from functools import cache
from typing import Final

import z3

from cardproof_spec.canfield.moves import Deal, Move, Redeal, ToFoundation, ToTableau
from cardproof_spec.canfield.rules import Rules
from cardproof_spec.canfield.table import Table
from cardproof_spec.logic import And, Between, Bool, Int


def function(name: str, arguments: int = 1) -> z3.FuncDeclRef:
    return z3.Function(name, *[z3.IntSort()] * (arguments + 1))


ANY_RULES: Final = Rules(
    **{
        name: z3.Int(name) if kind == Int else z3.Bool(name)
        for name, kind in Rules.__annotations__.items()
    }
)

# A pack: the card that is dealt at each turn, and the inverse of that.
CARD_DEALT, TURN_OF = function("card_dealt"), function("turn_of")

MOVES_PLAYED, BASE = z3.Ints("play.moves play.base")
# Each takes the time first: the number of moves played so far.
KIND, CARD, TARGET = (function(f"play.{name}") for name in ("kind", "card", "target"))
WASTE, REDEALS = (function(f"play.{name}") for name in ("waste", "redeals"))
LENGTH, ZONE, SLOT = (function(f"play.{name}", 2) for name in ("length", "zone", "slot"))
AT: Final = function("play.at", 3)

DEAL, REDEAL, TO_FOUNDATION, TO_TABLEAU = KINDS = range(4)


@cache
def table(time: Int) -> Table:
    return Table(
        base=BASE,
        waste=WASTE(time),
        redeals=REDEALS(time),
        length=lambda zone: LENGTH(time, zone),
        at=lambda zone, slot: AT(time, zone, slot),
        place=lambda card: (ZONE(time, card), SLOT(time, card)),
    )


def moves_of(card: Int, target: Int) -> tuple[Move, ...]:
    """One of each kind."""
    return Deal(), Redeal(), ToFoundation(card), ToTableau(card, target)


def move(time: Int, kind: int) -> Move:
    """The move made at that time, if it is of that kind."""
    return moves_of(CARD(time), TARGET(time))[kind]


def is_in_play(time: Int) -> Bool:
    return Between(0, time, MOVES_PLAYED)


def has_move(time: Int) -> Bool:
    return And(time >= 0, time < MOVES_PLAYED)
