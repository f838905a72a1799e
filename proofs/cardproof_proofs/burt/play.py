"""Any game of the spec, as assumptions of the kernel: `ACTIONS` legal actions at a new table."""

from functools import cache
from itertools import accumulate
from typing import Any, Final

import z3

from cardproof_proofs import statement
from cardproof_proofs.burt.symbols import ACTIONS, KIND, NUMBERS, RULES, USED, WHAT, parts
from cardproof_proofs.logic.kernel import Fact, assume, give_example
from cardproof_proofs.logic.tactics import lemma
from cardproof_spec.burt.play import Step
from cardproof_spec.burt.table import BET, DEAL, DRAW, FAIR, STAND, Action, Table
from cardproof_spec.logic import Int, Or, Pick


@lemma
def starts_new() -> Fact:
    """The first table is a new one."""
    return _assumed(statement.NEW)


@lemma
def takes_a_step(time: Int, kind: Int, what: Int) -> Fact:
    """Each action is legal, and leads to the next table. The parameters name its variables."""
    return _assumed(statement.ACTIONS)


def _assumed(assumption: statement.Assumption) -> Fact:
    _give_the_example()
    return assume(assumption.sentence, assumption.formula())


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
    for symbol, column in zip((*NUMBERS, *USED), columns, strict=True):
        if symbol.range() == z3.BoolSort():
            values[symbol] = Or(*(time == when for when, flag in enumerate(column) if flag))
        else:
            values[symbol] = Pick(column, time)
    for symbol, value in values.items():
        give_example(symbol, symbol.range().cast(value))
