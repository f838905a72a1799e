"""Searches a loss again, for a certificate that falls under the loss theorem."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import groupby
from typing import Final

from cardproof.certificate.header import MOST_POSITIONS
from cardproof.certificate.reductions import Reduction
from cardproof.solver.kernel.games import LayoutGame, TwinGame
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.relaxations import TOP_RUNG, Refutation, Relaxations, Rung

_LEAST_STATES: Final = 8_000_000
_STATES_PER_STATE_SPENT: Final = 4

_Lane = Generator[None, None, Refutation | None]


def covered_refutation(
    relaxations: Relaxations, allowance: Allowance, goal: int
) -> Refutation | None:
    """None if the effort, time or memory runs out first.

    The twin game's top rung takes turns with each run of its lower rungs, which may be lost in far
    fewer positions. If that rung reaches the goal so do they all, and only the exact game is left.
    """
    allowance.renew_time()  # the search for a payout may have used it all
    effort = _LEAST_STATES + _STATES_PER_STATE_SPENT * allowance.states
    stop = allowance.states + min(effort, MOST_POSITIONS)
    found = None
    if relaxations.uses(Reduction.TWINS, goal):
        runs = groupby(relaxations.lower_rungs(goal), lambda rung: rung.stops_at_empty_reserve)
        ladders = [[TOP_RUNG], *(list(rungs) for _, rungs in runs)]
        found = _first([_climb(relaxations, rungs, goal) for rungs in ladders], allowance, stop)
    exact = relaxations.game(LayoutGame, goal=goal)
    return found or _first([relaxations.refute(exact)], allowance, stop)


def _first(lanes: list[_Lane], allowance: Allowance, stop: int) -> Refutation | None:
    """The lanes take turns until one refutes its game, or the first reaches the goal."""
    top = lanes[0]
    try:
        with suppress(OutOfTime):
            while lanes and allowance.states < stop:
                lanes.append(lane := lanes.pop(0))
                allowance.check_time()
                try:
                    next(lane)
                except OutOfMemory:
                    lanes.remove(lane)
                except StopIteration as end:
                    found: Refutation | None = end.value
                    if found is not None or lane is top:
                        return found
                    lanes.remove(lane)
        return None
    finally:
        for lane in lanes:
            lane.close()


def _climb(relaxations: Relaxations, rungs: Iterable[Rung], goal: int) -> _Lane:
    for rung in rungs:
        if found := (yield from relaxations.refute(relaxations.game(TwinGame, rung, goal=goal))):
            return found
    return None
