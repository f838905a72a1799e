"""Lets searches take turns, one after another or each lane on a core of its own.

Turns are counted in positions, not by the clock, and findings are taken in the order of the lanes.
So the same input gives the same answer and line on any number of cores, within the limits.
"""

from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from typing import Final, NamedTuple

from cardproof.solver.evidence import Refutation
from cardproof.solver.limits import Allowance, OutOfMemory
from cardproof.solver.search.game import Line
from cardproof.solver.search.levels import Levels
from cardproof.solver.search.runs import Work

# Past this many states the turns grow, until handing one to a thread costs little beside it.
_HARD_STATES: Final = 100_000
_LONG_TURN: Final = 16


class Reached(NamedTuple):
    method: str
    cards: int
    line: Line


class RuledOut(NamedTuple):
    method: str
    ceiling: int
    refutation: Refutation


Finding = Reached | RuledOut


class Lane:
    """Searches that look ahead into the same levels. Lanes share nothing that they change.

    Each search is a function of its lane, and comes with the slices that it gets in a turn.
    """

    def __init__(self, levels: Levels, *searches: tuple[Callable[["Lane"], Work], int]) -> None:
        self.levels = levels
        self.findings: list[Finding] = []
        self.shares = {search(self): share for search, share in searches}

    def slices(self, length: int) -> Iterator[None]:
        """One turn. It stops when a search ends, since that may have settled the question."""
        for work, share in self.shares.items():
            try:
                for _ in range(share * length):
                    yield next(work)
            except (StopIteration, OutOfMemory):
                del self.shares[work]
                if not self.shares:
                    self.levels.close()
                return

    def take_turn(self, allowance: Allowance, length: int) -> "Lane":
        for _ in self.slices(length):
            allowance.enforce_limits()
        return self

    def take_findings(self) -> list[Finding]:
        findings, self.findings = self.findings, []
        return findings

    def close(self) -> None:
        for work in self.shares:
            work.close()
        self.levels.close()


def take_turns(
    coming: Iterable[Lane], allowance: Allowance, learn: Callable[[Finding], bool], jobs: int
) -> None:
    """Go on until `learn` says that a finding settles the question, or every lane has ended."""
    lanes = []

    def settles(lane: Lane) -> bool:
        return any(map(learn, lane.take_findings()))

    try:
        for lane in coming:  # most deals end in the first turn, before another lane is made
            lanes.append(lane)
            if settles(lane.take_turn(allowance, 1)):
                return
        while running := _running(lanes):
            allowance.enforce_limits()
            is_hard = allowance.states > _HARD_STATES
            # Threads would race to a state limit, and so stop at other places in each run.
            if is_hard and jobs > 1 and allowance.state_limit is None:
                _take_turns_at_once(lanes, allowance, settles, jobs)
                return
            for lane in running:
                if settles(lane.take_turn(allowance, _LONG_TURN if is_hard else 1)):
                    return
    except BaseException:
        any(map(settles, lanes))  # a limit does not cost what was found
        raise
    finally:
        for lane in lanes:
            lane.close()


def as_one_search(lanes: Sequence[Lane]) -> Generator[list[Finding], None, None]:
    """The same turns within another lane. Each pause gives what has been found since the last."""
    try:
        while _running(lanes):
            for lane in lanes:
                yield from (lane.take_findings() for _ in lane.slices(1))
                if lane.findings:
                    yield lane.take_findings()
    finally:
        for lane in lanes:
            lane.close()


def _take_turns_at_once(
    lanes: Sequence[Lane], allowance: Allowance, settles: Callable[[Lane], bool], jobs: int
) -> None:
    from concurrent.futures import ThreadPoolExecutor  # most deals never get here

    with ThreadPoolExecutor(jobs) as pool:
        while running := _running(lanes):
            turns = pool.map(lambda lane: lane.take_turn(allowance, _LONG_TURN), running)
            if any(map(settles, turns)):
                return
            allowance.enforce_limits()


def _running(lanes: Sequence[Lane]) -> list[Lane]:
    return [lane for lane in lanes if lane.shares]
