"""Path forking: the code is run again and again, with each branch taken both ways."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from traceback import walk_stack, walk_tb
from typing import Final, Generic, NoReturn, TypeVar

import z3

from cardproof_proofs.logic.terms import Unprovable
from cardproof_proofs.symbolic.places import first_outside_the_proofs
from cardproof_spec.logic import And, Bool, Implies, Not, Or

Result = TypeVar("Result")

_MOST_BRANCHES_ON_A_PATH: Final = 500
_MOST_PATHS: Final = 2000


@dataclass(frozen=True)
class Path(Generic[Result]):
    condition: Bool
    """Holds of exactly the inputs that take this path."""
    result: Result | Exception
    """What the code returned or raised."""


class _Run:
    """One run of the code. It repeats the choices in `script`, then notes the roads not taken."""

    def __init__(self, solver: z3.Solver, script: list[bool], number: int) -> None:
        self.solver, self.script, self.number = solver, script, number
        self.choices: list[bool] = []
        self.conditions: list[Bool] = []
        self.forks: list[list[bool]] = []
        self.failure: Unprovable | None = None

    def decide(self, formula: z3.BoolRef) -> bool:
        if len(self.choices) == _MOST_BRANCHES_ON_A_PATH:
            give_up(f"a path has over {_MOST_BRANCHES_ON_A_PATH} branches")
        if self.number > _MOST_PATHS:
            give_up(f"the code has over {_MOST_PATHS} paths")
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


def give_up(cause: str, place: str = "") -> NoReturn:
    """Fail the proof. The run keeps the failure too, so catching it changes nothing."""
    failure = Unprovable(f"{place or first_outside_the_proofs(walk_stack(None))}: {cause}")
    if run := _current.get(None):
        run.failure = run.failure or failure
    raise failure


def explore(code: Callable[[], Result], given: Sequence[Bool] = ()) -> Iterator[Path[Result]]:
    """Every path through deterministic code, for inputs that satisfy `given`."""
    solver = z3.SimpleSolver()
    solver.add(*given)
    scripts: list[list[bool]] = [[]]
    paths = 0
    while scripts:
        paths += 1
        run = _Run(solver, scripts.pop(), paths)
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
        if run.failure:
            raise run.failure
        scripts += run.forks
        yield Path(And(*run.conditions), result)


def on_every_path(
    code: Callable[[], Result],
    holds: Callable[[Result], Bool],
    *,
    given: Sequence[Bool] = (),
) -> dict[str, Bool]:
    return goals_for(explore(code, given), holds)


def goals_for(paths: Iterable[Path[Result]], holds: Callable[[Result], Bool]) -> dict[str, Bool]:
    """Goals which say that the code never raises, and that whatever it returns satisfies `holds`.

    The last goal says that no path was missed, so the pruning in `explore` need not be trusted.
    """
    goals: dict[str, Bool] = {}
    conditions = []
    for number, path in enumerate(paths, start=1):
        conditions.append(path.condition)
        if isinstance(path.result, Exception):
            place = first_outside_the_proofs([*walk_tb(path.result.__traceback__)][::-1])
            goals[f"path {number} raises {path.result!r} at {place}"] = Not(path.condition)
        else:
            goals[f"path {number}"] = Implies(path.condition, holds(path.result))
    goals["the paths cover every input"] = Or(*conditions)
    return goals
