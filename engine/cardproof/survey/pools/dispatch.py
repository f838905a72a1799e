"""Keeps a pool busy, and gets exactly one row for each seed whatever happens to the workers."""

import logging
from collections import Counter, deque
from collections.abc import Iterator
from itertools import count, islice
from math import ceil
from queue import Empty
from typing import Final

from cardproof.errors import printable
from cardproof.survey.jobs.job import Job
from cardproof.survey.pools.batches import Batch, Delayed, Died, Finished, Pool
from cardproof.survey.records import Outcome, Row, SurveyError, crashed_row

_LARGEST_BATCH: Final = 4096
_DEATHS_PER_SEED: Final = 3
_LONGEST_WAIT_SECONDS: Final = 0.1
_MOST_WARNINGS: Final = 10
_SHORT_OF_MEMORY: Final = "less memory is free than the limit allows, so the next run tries again"

_log = logging.getLogger("cardproof.survey")


class Dispatcher:
    """Batches end by the clock, so each is sent with about twice the seeds that it will need."""

    def __init__(self, pool: Pool, job: Job, seeds: Iterator[int], total: int) -> None:
        self.unfinished = total
        self._pool, self._job, self._fresh = pool, job, seeds
        self._numbers = count()
        self._running: dict[int, set[int]] = {}
        self._returned = deque[int]()
        self._suspects = deque[int]()  # sent one at a time, to find the one that kills workers
        self._deaths = Counter[int]()
        self._deaths_in_a_row = 0
        self._seeds_per_batch = 4.0
        self._warnings = 0

    def step(self) -> list[Row]:
        """Fill the idle slots, then wait briefly for one report and return its new rows."""
        self.fill()
        try:
            report = self._pool.reports.get(timeout=_LONGEST_WAIT_SECONDS)
        except Empty:
            return []
        if isinstance(report, SurveyError):
            raise report
        if report.number not in self._running:  # a cluster's reports can overtake each other
            return []
        rows = self._bury(report) if isinstance(report, Died) else self._collect(report)
        self.unfinished -= len(rows)
        return rows

    def fill(self) -> None:
        slots = self._pool.slots()
        while len(self._running) < slots and (seeds := self._take(slots)):
            number = next(self._numbers)
            self._running[number] = set(seeds)
            self._pool.submit(Batch(number, self._job, seeds, self._pool.batch_seconds))

    def _take(self, slots: int) -> list[int]:
        if self._suspects:
            return [self._suspects.popleft()]
        fair_share = ceil(self.unfinished / slots)
        size = min(ceil(2 * self._seeds_per_batch), fair_share, _LARGEST_BATCH)
        seeds = [self._returned.popleft() for _ in range(min(size, len(self._returned)))]
        return [*seeds, *islice(self._fresh, size - len(seeds))]

    def _collect(self, report: Finished | Delayed) -> list[Row]:
        held = self._running.pop(report.number)
        rows = [self._accept(each) for each in report.outcomes if each.seed in held]
        held.difference_update(row.seed for row in rows)
        if isinstance(report, Delayed):
            self._running[report.number] = held & {report.seed}
            held.discard(report.seed)
        else:
            self._seeds_per_batch += (len(report.outcomes) - self._seeds_per_batch) / 2
            self._deaths_in_a_row = 0
        self._returned.extendleft(sorted(held, reverse=True))
        return rows

    def _accept(self, outcome: Outcome) -> Row:
        warning = outcome.warning or (_SHORT_OF_MEMORY if outcome.was_short_of_memory else None)
        if warning and self._warnings < _MOST_WARNINGS:
            self._warnings += 1
            last = " No more such warnings follow." if self._warnings == _MOST_WARNINGS else ""
            deal = f"{self._job.numbering.noun} {outcome.seed}"
            _log.warning("%s%s: %s.%s", deal[0].upper(), deal[1:], printable(warning), last)
        return self._job.row_of(outcome)

    def _bury(self, report: Died) -> list[Row]:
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
                _log.warning(
                    "Workers keep dying on %s %d; it counts as unknown unless already decided.",
                    self._job.numbering.noun,
                    seed,
                )
                return [crashed_row(seed)]
        _log.warning("A worker died; its deals will be solved again.")
        self._suspects.extend(sorted(held))
        return []
