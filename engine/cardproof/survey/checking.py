"""Checks the rows of a survey, on every core."""

import os
import random
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Final, NamedTuple

from cardproof._version import VERSION
from cardproof.files import FilePath
from cardproof.solver.limits import DEFAULT_MEGABYTES, check_limits
from cardproof.survey.api import open_pool, open_store
from cardproof.survey.confirming import ConfirmingTask, Finding, Standing
from cardproof.survey.pools.dispatch import Abandoned, Dispatcher
from cardproof.survey.records import Effort
from cardproof.survey.storage.database import Subject

_MOST_NAMED: Final = 1000


class Audit(NamedTuple):
    subject: Subject
    span: range
    """From the lowest seed that is stored to the highest."""
    rows: int
    checked: int
    counts: Counter[Standing]
    """Of the rows that were checked, and of any that has been removed from its evidence."""
    named: dict[Standing, list[Finding]]
    """The first that were found wrong, and unconfirmed, each in order of seed."""


def check_survey(
    db: FilePath,
    seeds: range,
    *,
    sample: int | None,
    time_limit: float,
    memory_limit: float | None,
    jobs: int | None,
    progress: Callable[[float], None],
) -> Audit:
    """A sample is drawn afresh each time, so that nobody can know which rows it will miss."""
    check_limits(time_limit, DEFAULT_MEGABYTES if memory_limit is None else memory_limit)
    counts = Counter[Standing]()
    named: dict[Standing, list[Finding]] = {Standing.WRONG: [], Standing.UNCONFIRMED: []}

    def note(finding: Finding) -> None:
        counts[finding.standing] += 1
        if finding.standing in named and counts[finding.standing] <= _MOST_NAMED:
            named[finding.standing].append(finding)

    with open_store(db, seeds) as store, closing(open_pool(jobs, memory_limit, None)) as pool:
        subject, span, rows = store.subject, store.span(seeds), store.count(seeds)
        total = min(sample or rows, rows)
        effort = Effort(VERSION, time_limit, memory_limit or pool.memory_limit())
        task = ConfirmingTask(
            subject.rules, os.path.realpath(db), effort, numbering=subject.numbering
        )
        dispatcher = Dispatcher(pool, task, _some_of(store.seeds(seeds), rows, total), total)
        for seed in store.seeds_of_lost_rows(seeds):
            note(Finding(seed, Standing.WRONG, "its evidence is kept, but its row is gone"))
        while dispatcher.unfinished:
            for answer in dispatcher.step():
                note(_as_finding(answer))
            progress(1 - dispatcher.unfinished / total)
    in_order = {standing: sorted(findings) for standing, findings in named.items()}
    return Audit(subject, span, rows, total, counts, in_order)


def _some_of(seeds: Iterator[int], rows: int, wanted: int) -> Iterator[int]:
    if wanted == rows:
        return seeds
    places = set(random.SystemRandom().sample(range(rows), wanted))
    return (seed for place, seed in enumerate(seeds) if place in places)


def _as_finding(answer: Finding | Abandoned) -> Finding:
    if isinstance(answer, Abandoned):
        return Finding(answer.seed, Standing.UNCONFIRMED, "workers keep dying on it")
    return answer
