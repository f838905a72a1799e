"""Lets searches take turns, one after another or each on a core of its own.

Turns are counted in positions, not by the clock, and findings are taken in the order of the lanes.
So the same input gives the same answer and line on any number of cores, within the limits.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import ExitStack
from operator import methodcaller
from typing import Final, Generic, TypeVar

from cardproof.solver.limits import Allowance, OutOfMemory

Finding = TypeVar("Finding")
Work = Generator[None, None, None]
"""A series of searches, which pauses after each slice of work."""

# Past this many states the turns grow, until handing one to a thread costs little beside it.
_HARD_STATES: Final = 100_000
_LONG_TURN: Final = 16


class Lane(Generic[Finding]):
    """`work` is given a function to report its findings to."""

    def __init__(self, share: int, work: Callable[[Callable[[Finding], None]], Work]) -> None:
        self.findings: list[Finding] = []
        self.share, self.work = share, work(self.findings.append)

    def take_turn(self, allowance: Allowance, length: int) -> "Lane[Finding]":
        for _ in range(self.share * length):
            try:
                next(self.work)
            except (StopIteration, OutOfMemory):
                self.share = 0
                break
            allowance.check_time()
        return self


def take_turns(
    lanes: Sequence[Lane[Finding]],
    allowance: Allowance,
    learn: Callable[[Finding], bool],
    *,
    jobs: int = 1,
) -> None:
    """Go on until `learn` says that a finding settles the question, or every lane has ended."""
    try:
        with ExitStack() as threads:
            for turns in _rounds(lanes, allowance, jobs, threads):
                if any(_settles(lane, learn) for lane in turns):
                    return
                allowance.check_time()
    except BaseException:
        any(_settles(lane, learn) for lane in lanes)  # a limit does not cost what was found
        raise
    finally:
        for lane in lanes:
            lane.work.close()


def _rounds(
    lanes: Sequence[Lane[Finding]], allowance: Allowance, jobs: int, threads: ExitStack
) -> Iterator[Iterable[Lane[Finding]]]:
    pool = None
    while lanes := [lane for lane in lanes if lane.share]:
        length = _LONG_TURN if allowance.states > _HARD_STATES else 1
        if length > 1 and jobs > 1 and pool is None:
            from concurrent.futures import ThreadPoolExecutor  # most deals never get here

            pool = threads.enter_context(ThreadPoolExecutor(jobs))
        turn: Callable[[Lane[Finding]], Lane[Finding]]
        turn = methodcaller("take_turn", allowance, length)
        yield (turn(lane) for lane in lanes) if pool is None else pool.map(turn, lanes)


def _settles(lane: Lane[Finding], learn: Callable[[Finding], bool]) -> bool:
    findings = lane.findings.copy()
    lane.findings.clear()
    return any(map(learn, findings))
