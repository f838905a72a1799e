"""Searches a loss again in the twin game, for a certificate that falls under the loss theorem."""

from collections.abc import Generator, Iterable
from contextlib import suppress
from itertools import groupby
from typing import Final

from cardproof.certificate.header import MOST_POSITIONS
from cardproof.certificate.reductions import Reduction
from cardproof.solver.kernel.games import TwinGame
from cardproof.solver.limits import Allowance, OutOfMemory, OutOfTime
from cardproof.solver.relaxations import TOP_RUNG, Refutation, Relaxations, Rung

_LEAST_STATES: Final = 8_000_000
_STATES_PER_STATE_SPENT: Final = 4

_Lane = Generator[None, None, Refutation | None]


def twin_refutation(relaxations: Relaxations, allowance: Allowance, goal: int) -> Refutation | None:
    """None if the twin game reaches the goal, or if the effort, time or memory runs out first.

    The top rung is the strictest, so it is lost if any is. It takes turns with each run of lower
    rungs, which may be lost in far fewer positions.
    """
    if not relaxations.uses(Reduction.TWINS, goal):
        return None
    allowance.renew_time()  # the search for a payout may have used it all
    effort = _LEAST_STATES + _STATES_PER_STATE_SPENT * allowance.states
    stop = allowance.states + min(effort, MOST_POSITIONS)
    top = _climb(relaxations, [TOP_RUNG], goal)
    runs = groupby(relaxations.lower_rungs(goal), lambda rung: rung.stops_at_empty_reserve)
    lanes = [top, *(_climb(relaxations, list(rungs), goal) for _, rungs in runs)]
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
