"""Help from the solver, which sees every card. These calls are slow: run them in a thread."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Final

from cardproof.canfield import Move, Rules, State, deal
from cardproof.play.chance import random_seed
from cardproof.solver import Result, Verdict, solve
from cardproof.solver.limits import Progress

_SECONDS_TO_DECIDE: Final = 10.0
_SECONDS_FOR_PAYOUT: Final = 2.0
_SECONDS_PER_DEAL: Final = 1.0
_MEGABYTES: Final = 512


@dataclass(frozen=True, slots=True)
class Plan:
    """One line of play, kept while the player follows it.

    A new search at each step could lead back to the step before; one line cannot.
    """

    result: Result
    next_move: Mapping[State, Move]

    @staticmethod
    def along(state: State, result: Result) -> "Plan":
        next_move = {}
        for move in result.moves:
            if state.foundation_cards == result.foundation_cards:
                break  # the rest of the line gains nothing
            next_move[state] = move  # the last visit to a position wins, which cuts out any loop
            state = state.apply(move)
        return Plan(result, next_move)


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


def _solve(state: State, seconds: float, progress: Progress, *, best: bool = False) -> Result:
    return solve(state, time_limit=seconds, memory_limit=_MEGABYTES, best=best, progress=progress)
