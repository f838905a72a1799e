"""How hard a deal is, by the weakest of three players who wins it."""

from functools import reduce
from typing import Final

from cardproof.canfield import State
from cardproof.player.games import PlayerName, play_game
from cardproof.solver import Verdict, solve
from cardproof.solver.limits import Progress

MEANINGS: Final = {
    "easy": "the greedy player wins it",
    "medium": "the fair player wins it, but not the greedy one",
    "hard": "only the solver wins it, by seeing every card",
    "impossible": "no play wins it",
    "unknown": "both players lose it, and the solver reached a limit",
}

_BY_PLAYER: Final[dict[PlayerName, str]] = {"greedy": "easy", "fair": "medium"}
_BY_VERDICT: Final = {
    Verdict.WINNABLE: "hard",
    Verdict.UNWINNABLE: "impossible",
    Verdict.UNKNOWN: "unknown",
}


def grade_of(
    start: State,
    time_limit: float,
    memory_limit: float,
    progress: Progress | None = None,
    state_limit: int | None = None,
) -> str:
    """The limits are the solver's alone, so only `unknown` depends on them or on the machine."""
    for player, grade in _BY_PLAYER.items():
        if _wins(start, player):
            return grade
    result = solve(
        start,
        time_limit=time_limit,
        memory_limit=memory_limit,
        progress=progress,
        state_limit=state_limit,
    )
    return _BY_VERDICT[result.verdict]


def has_grade(
    start: State, grade: str, time_limit: float, memory_limit: float, progress: Progress
) -> bool:
    """It spares the fair player, who takes longest, where another answer settles it."""
    if grade == "easy":
        return _wins(start, "greedy")
    verdict = solve(
        start, time_limit=time_limit, memory_limit=memory_limit, progress=progress
    ).verdict
    if grade == "impossible" or verdict is Verdict.UNWINNABLE:
        return _BY_VERDICT[verdict] == grade
    return grade_of(start, time_limit, memory_limit, progress) == grade


def _wins(start: State, player: PlayerName) -> bool:
    return reduce(State.apply, play_game(start, player).moves, start).is_won
