"""Path forking: the code is run again and again, with each branch taken both ways."""

from collections.abc import Callable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Final, Generic, TypeVar

import z3

from cardproof_spec.logic import And, Bool, Implies, Not, Or

Result = TypeVar("Result")

_MOST_BRANCHES_ON_A_PATH: Final = 500


class EndlessPathError(BaseException):
    """A loop on an unknown bound. Not an `Exception`: the code under test must not catch it."""


@dataclass(frozen=True)
class Path(Generic[Result]):
    condition: Bool
    """Holds of exactly the inputs that take this path."""
    result: Result | Exception
    """What the code returned or raised."""


class _Run:
    """One run of the code. It repeats the choices in `script`, then notes the roads not taken."""

    def __init__(self, solver: z3.Solver, script: list[bool]) -> None:
        self.solver, self.script = solver, script
        self.choices: list[bool] = []
        self.conditions: list[Bool] = []
        self.forks: list[list[bool]] = []

    def decide(self, formula: z3.BoolRef) -> bool:
        if len(self.choices) == _MOST_BRANCHES_ON_A_PATH:
            raise EndlessPathError(f"a path has over {_MOST_BRANCHES_ON_A_PATH} branches")
        if len(self.choices) < len(self.script):
            choice = self.script[len(self.choices)]
        else:
            choice = self._is_possible(formula)
            if choice and self._is_possible(Not(formula)):
                self.forks.append([*self.choices, False])
        self.choices.append(choice)
        self.conditions.append(formula if choice else Not(formula))
        self.solver.add(self.conditions[-1])
        return choice

    def _is_possible(self, formula: z3.BoolRef) -> bool:
        return bool(self.solver.check(formula) != z3.unsat)


_current: ContextVar[_Run] = ContextVar("the run in progress")


def decide(formula: Bool) -> bool:
    """Branch on a formula. Only code that `explore` is running may call this."""
    return formula if isinstance(formula, bool) else _current.get().decide(formula)


def explore(code: Callable[[], Result], given: Sequence[Bool] = ()) -> Iterator[Path[Result]]:
    """Every path through deterministic code, for inputs that satisfy `given`."""
    solver = z3.SimpleSolver()
    solver.add(*given)
    scripts: list[list[bool]] = [[]]
    while scripts:
        run = _Run(solver, scripts.pop())
        solver.push()
        token = _current.set(run)
        result: Result | Exception
        try:
            result = code()
        except Exception as error:
            result = error
        finally:
            _current.reset(token)
            solver.pop()
        scripts += run.forks
        yield Path(And(*run.conditions), result)


def on_every_path(
    code: Callable[[], Result],
    holds: Callable[[Result], Bool],
    *,
    given: Sequence[Bool] = (),
    may_raise: Callable[[Exception], Bool] = lambda error: False,
) -> dict[str, Bool]:
    """The goals for a `Claim` that whatever the code returns satisfies `holds`.

    The last goal says that no path was missed, so the pruning in `explore` need not be trusted.
    """
    goals: dict[str, Bool] = {}
    conditions = []
    for number, path in enumerate(explore(code, given), start=1):
        conditions.append(path.condition)
        if isinstance(path.result, Exception):
            name, goal = (
                f"path {number} raises {type(path.result).__name__}",
                may_raise(path.result),
            )
        else:
            name, goal = f"path {number}", holds(path.result)
        goals[name] = Implies(path.condition, goal)
    goals["the paths cover every input"] = Or(*conditions)
    return goals
