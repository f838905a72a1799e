"""Keeps a pool busy, and gets exactly one answer for each seed whatever happens to the workers."""

import logging
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from itertools import count, islice
from math import ceil
from queue import Empty
from typing import Final, Generic, NamedTuple

from cardproof.survey.jobs.job import Answer, Task
from cardproof.survey.pools.batches import Batch, Delayed, Died, Finished, Pool
from cardproof.survey.records import SurveyError

_LARGEST_BATCH: Final = 4096
_DEATHS_PER_SEED: Final = 3
_LONGEST_WAIT_SECONDS: Final = 0.1

_log = logging.getLogger("cardproof.survey")


class Abandoned(NamedTuple):
    """In place of the answer for a seed on which workers keep dying."""

    seed: int


class Dispatcher(Generic[Answer]):
    """Batches end by the clock, so each is sent with about twice the seeds that it will need."""

    def __init__(self, pool: Pool, task: Task[Answer], seeds: Iterator[int], total: int) -> None:
        self.unfinished = total
        self._pool, self._task, self._fresh = pool, task, seeds
        self._numbers = count()
        self._running: dict[int, set[int]] = {}
        self._returned = deque[int]()
        self._suspects = deque[int]()  # sent one at a time, to find the one that kills workers
        self._deaths = Counter[int]()
        self._deaths_in_a_row = 0
        self._seeds_per_batch = 4.0

    def step(self) -> Sequence[Answer | Abandoned]:
        """Fill the idle slots, then wait briefly for one report and return its new answers."""
        self.fill()
        try:
            report = self._pool.reports.get(timeout=_LONGEST_WAIT_SECONDS)
        except Empty:
            return []
        if isinstance(report, SurveyError):
            raise report
        if report.number not in self._running:  # a cluster's reports can overtake each other
            return []
        answers = self._bury(report) if isinstance(report, Died) else self._collect(report)
        self.unfinished -= len(answers)
        return answers

    def fill(self) -> None:
        slots = self._pool.slots()
        while len(self._running) < slots and (seeds := self._take(slots)):
            number = next(self._numbers)
            self._running[number] = set(seeds)
            self._pool.submit(Batch(number, self._task, seeds, self._pool.batch_seconds))

    def _take(self, slots: int) -> list[int]:
        if self._suspects:
            return [self._suspects.popleft()]
        fair_share = ceil(self.unfinished / slots)
        size = min(ceil(2 * self._seeds_per_batch), fair_share, _LARGEST_BATCH)
        seeds = [self._returned.popleft() for _ in range(min(size, len(self._returned)))]
        return [*seeds, *islice(self._fresh, size - len(seeds))]

    def _collect(self, report: Finished | Delayed) -> list[Answer]:
        held = self._running.pop(report.number)
        answers = [each for each in report.answers if each.seed in held]
        held.difference_update(each.seed for each in answers)
        if isinstance(report, Delayed):
            self._running[report.number] = held & {report.seed}
            held.discard(report.seed)
        else:
            self._seeds_per_batch += (len(report.answers) - self._seeds_per_batch) / 2
            self._deaths_in_a_row = 0
        self._returned.extendleft(sorted(held, reverse=True))
        return answers

    def _bury(self, report: Died) -> list[Abandoned]:
        held = self._running.pop(report.number)
        self._deaths_in_a_row += 1
        if self._deaths_in_a_row > _DEATHS_PER_SEED * (self._pool.slots() + 2):
            raise SurveyError(
                "the workers keep dying; if memory is short, use fewer jobs or a lower memory limit"
            )
        if len(held) == 1:
            (seed,) = held
            self._deaths[seed] += 1
            if self._deaths[seed] == _DEATHS_PER_SEED:
                return [Abandoned(seed)]
        _log.warning("A worker died; its deals will be solved again.")
        self._suspects.extend(sorted(held))
        return []
