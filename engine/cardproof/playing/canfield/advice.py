"""Lines of play from the fair player and the solver. These calls are slow: run them in a thread."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import Final, TypeVar

from cardproof.canfield import Move, Rules, State, View, deal
from cardproof.canfield.dealing import dealing_late
from cardproof.player import advise
from cardproof.player.grade import has_grade
from cardproof.playing.chance import random_seed
from cardproof.solver import Result, Verdict, solve
from cardproof.solver.limits import Progress

_SECONDS_TO_DECIDE: Final = 10.0
_SECONDS_FOR_PAYOUT: Final = 2.0
_SECONDS_PER_DEAL: Final = 1.0
_MEGABYTES: Final = 512

Step = tuple[Move, ...]
"""What one hint plays: any deals, and the card that they lead to."""

_Position = TypeVar("_Position", State, View)


@dataclass(frozen=True, slots=True)
class FairPlan:
    """The fair player's line, up to the next unseen card."""

    win_chance: float
    expected_net: float
    next_step: Mapping[View, Step]


@dataclass(frozen=True, slots=True)
class Plan:
    """The solver's line, kept while the player follows it.

    A new search at each step could lead back to the step before; one line cannot.
    """

    result: Result
    next_step: Mapping[State, Step]

    @staticmethod
    def along(state: State, result: Result) -> "Plan":
        """Each deal waits for the card that needs it, so that a hint can name that card."""
        moves = list(dealing_late(state, result.moves))
        while moves and moves[-1].kind != "foundation":
            moves.pop()  # the rest of the line gains nothing
        return Plan(result, _steps_from(list(accumulate(moves, State.apply, initial=state)), moves))


def _steps_from(positions: Sequence[_Position], moves: Sequence[Move]) -> dict[_Position, Step]:
    """The last visit to a position wins, which cuts out any loop."""
    steps: dict[_Position, Step] = {}
    step: Step = ()
    for index, move in reversed(list(enumerate(moves))):
        step = (move, *step) if move.card is None else (move,)
        steps.setdefault(positions[index], step)
    return steps


def make_fair_plan(view: View) -> FairPlan:
    advice = advise(view)
    views = list(accumulate(advice.moves[:-1], View.apply, initial=view))
    return FairPlan(advice.win_chance, advice.expected_net, _steps_from(views, advice.moves))


def make_plan(state: State, progress: Progress) -> Plan:
    """A win if there is one, or else the best payout that a short search finds."""
    result = _solve(state, _SECONDS_TO_DECIDE, progress)
    if result.verdict is Verdict.UNWINNABLE and not result.best_proved:
        richer = _solve(state, _SECONDS_FOR_PAYOUT, progress, best=True)
        if richer.foundation_cards >= result.foundation_cards:
            result = replace(richer, verdict=result.verdict)
    return Plan.along(state, result)


def find_winnable_deal(rules: Rules, progress: Progress) -> tuple[int, Plan]:
    while True:
        progress(0, 0.0)  # a short search never calls it, and it is how the player cancels
        seed = random_seed()
        state = deal(seed=seed, rules=rules)
        result = _solve(state, _SECONDS_PER_DEAL, progress)
        if result.verdict is Verdict.WINNABLE:
            return seed, Plan.along(state, result)


def find_graded_deal(rules: Rules, grade: str, progress: Progress) -> int:
    while True:
        progress(0, 0.0)
        seed = random_seed()
        if has_grade(deal(seed=seed, rules=rules), grade, _SECONDS_PER_DEAL, _MEGABYTES, progress):
            return seed


def _solve(state: State, seconds: float, progress: Progress, *, best: bool = False) -> Result:
    return solve(
        state, time_limit=seconds, memory_limit=_MEGABYTES, best=best, short=True, progress=progress
    )
