"""The fixed symbols for any game of Burt's Game: `ACTIONS` actions, and the table before each."""

from functools import cache
from typing import Any, Final

import z3

from cardproof_spec.burt.cards import PACK_SIZE
from cardproof_spec.burt.table import Action, Rules, Table
from cardproof_spec.logic import And, Between, Bool, Int


def _of_time(name: str, sort: z3.SortRef) -> z3.FuncDeclRef:
    return z3.Function(f"game.{name}", z3.IntSort(), sort)


RULES: Final = Rules(fair=z3.Bool("game.fair"))
ACTIONS: Final = z3.Int("game.actions")
# Each takes the time: the number of actions so far.
KIND, WHAT = (_of_time(name, z3.IntSort()) for name in ("kind", "what"))
NUMBERS: Final = [
    _of_time(name, z3.IntSort())
    for name in ("phase", "player_bank", "computer_bank", "stake", "shuffles")
] + [_of_time(f"{side}{place}", z3.IntSort()) for side in ("player", "computer") for place in "012"]
USED: Final = [_of_time(f"used{card}", z3.BoolSort()) for card in range(PACK_SIZE)]


def parts(of: Table) -> list[Any]:
    numbers = of.phase, of.player_bank, of.computer_bank, of.stake, of.shuffles
    return [*numbers, *of.player, *of.computer, *of.used]


def from_parts(values: list[Any]) -> Table:
    phase, player_bank, computer_bank, stake, shuffles, *rest = values
    player, computer, used = tuple(rest[:3]), tuple(rest[3:6]), tuple(rest[6:])
    return Table(phase, player_bank, computer_bank, stake, player, computer, used, shuffles)


@cache
def table(time: Int) -> Table:
    return from_parts([symbol(time) for symbol in (*NUMBERS, *USED)])


def is_in_play(time: Int) -> Bool:
    return Between(0, time, ACTIONS)


def is_played(time: Int, action: Action) -> Bool:
    return And(time >= 0, time < ACTIONS, KIND(time) == action.kind, WHAT(time) == action.what)
