"""Any game of the spec, as assumptions of the kernel: `ACTIONS` legal actions at a new table."""

from functools import cache
from itertools import accumulate
from typing import Any, Final

import z3

from cardproof_proofs.kernel import Fact, assume, give_example
from cardproof_proofs.tactics import lemma
from cardproof_spec.burt.cards import PACK_SIZE
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, DEAL, DRAW, FAIR, STAND, Action, Rules, Table, same_table
from cardproof_spec.logic import And, Between, Bool, Implies, Int, Or, Pick


def _of_time(name: str, sort: z3.SortRef) -> z3.FuncDeclRef:
    return z3.Function(f"game.{name}", z3.IntSort(), sort)


RULES: Final = Rules(fair=z3.Bool("game.fair"))
ACTIONS: Final = z3.Int("game.actions")
# Each takes the time: the number of actions so far.
KIND, WHAT = (_of_time(name, z3.IntSort()) for name in ("kind", "what"))
_NUMBERS: Final = [
    _of_time(name, z3.IntSort())
    for name in ("phase", "player_bank", "computer_bank", "stake", "shuffles")
] + [_of_time(f"{side}{place}", z3.IntSort()) for side in ("player", "computer") for place in "012"]
_USED: Final = [_of_time(f"used{card}", z3.BoolSort()) for card in range(PACK_SIZE)]


def parts(of: Table) -> list[Any]:
    numbers = of.phase, of.player_bank, of.computer_bank, of.stake, of.shuffles
    return [*numbers, *of.player, *of.computer, *of.used]


def from_parts(values: list[Any]) -> Table:
    phase, player_bank, computer_bank, stake, shuffles, *rest = values
    player, computer, used = tuple(rest[:3]), tuple(rest[3:6]), tuple(rest[6:])
    return Table(phase, player_bank, computer_bank, stake, player, computer, used, shuffles)


@cache
def table(time: Int) -> Table:
    return from_parts([symbol(time) for symbol in (*_NUMBERS, *_USED)])


def is_in_play(time: Int) -> Bool:
    return Between(0, time, ACTIONS)


def is_played(time: Int, action: Action) -> Bool:
    return And(time >= 0, time < ACTIONS, KIND(time) == action.kind, WHAT(time) == action.what)


@lemma
def starts_new() -> Fact:
    _give_the_example()
    return assume("The first table is a new one.", same_table(table(0), Table()))


@lemma
def takes_a_step(time: Int, kind: Int, what: Int) -> Fact:
    _give_the_example()
    step = Step(RULES, table(time), Action(kind, what))
    return assume(
        "Each action is legal in the spec, and leads to the next table.",
        Implies(
            is_played(time, step.action),
            And(step.is_legal, same_table(table(time + 1), step.after)),
        ),
    )


# Two hands: the player stands in the first, and draws in the second.
_EXAMPLE: Final = (
    *(Action(BET, 5), *(Action(DEAL, card) for card in (0, 1, 2, 36)), Action(STAND)),
    *(Action(DEAL, 37), Action(BET, 7), *(Action(DEAL, card) for card in (4, 5, 38, 39))),
    *(Action(DRAW), Action(DEAL, 8), Action(DEAL, 32)),
)


@cache
def _give_the_example() -> None:
    """One real game with every kind of action. The kernel checks each assumption against it."""
    tables = accumulate(_EXAMPLE, lambda now, act: Step(FAIR, now, act).after, initial=Table())
    columns = [*zip(*map(parts, tables), strict=True)]
    time = z3.Var(0, z3.IntSort())
    fair: Any = RULES.fair
    values: dict[Any, Any] = {
        fair.decl(): True,
        ACTIONS.decl(): len(_EXAMPLE),
        KIND: Pick([action.kind for action in _EXAMPLE], time),
        WHAT: Pick([action.what for action in _EXAMPLE], time),
    }
    for symbol, column in zip((*_NUMBERS, *_USED), columns, strict=True):
        if symbol.range() == z3.BoolSort():
            values[symbol] = Or(*(time == when for when, flag in enumerate(column) if flag))
        else:
            values[symbol] = Pick(column, time)
    for symbol, value in values.items():
        give_example(symbol, symbol.range().cast(value))
