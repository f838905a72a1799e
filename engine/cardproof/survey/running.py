"""Has a pool attempt the seeds that a database lacks, and stores the results as they come."""

import logging
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from time import monotonic
from typing import Final

from cardproof.errors import FileError, printable
from cardproof.files import FilePath, is_read_only
from cardproof.solver import Verdict
from cardproof.survey.jobs.job import Job
from cardproof.survey.pools.batches import Pool
from cardproof.survey.pools.dispatch import Abandoned, Dispatcher
from cardproof.survey.records import (
    Kept,
    Numbering,
    Outcome,
    Progress,
    crashed_row,
)
from cardproof.survey.statistics import Summary, count_verdicts
from cardproof.survey.storage.database import Subject, open_to_write
from cardproof.survey.storage.store import Store

_SAVE_SECONDS: Final = 0.5
_MOST_WARNINGS: Final = 10
_SHORT_OF_MEMORY: Final = "less memory is free than the limit allows, so the next run tries again"

_log = logging.getLogger("cardproof.survey")


def run_job(
    db: FilePath, seeds: range, job: Job, pool: Pool, progress: Callable[[Progress], object] | None
) -> Summary:
    """A survey by any job."""
    with open_to_write(db, job) as connection:
        store = Store(connection, Subject(job.rules, job.player, job.numbering))
        if is_read_only(db) and store.count_pending(seeds, job):
            raise FileError(f"cannot add to {db}: it is read-only")
        other_players = store.versions - {job.effort.version} if job.player else set()
        if other_players and store.count_pending(seeds, job):
            raise FileError(
                f"cannot add to {db}: its games are by version {min(other_players)} of the player, "
                f"and this is {job.effort.version}; use another file"
            )
        run_pending(store, pool, seeds, job, progress)
        return store.summary(seeds)


def run_pending(
    store: Store, pool: Pool, seeds: range, job: Job, progress: Callable[[Progress], object] | None
) -> None:
    total = store.count_pending(seeds, job)
    if not total:
        return
    counts = count_verdicts(store.groups(seeds))
    pending, warnings = store.pending(seeds, job), _Warnings(job.numbering)
    if store.holds_evidence:  # or a row would get ahead of what is kept for it
        job = replace(job, keeps=True)
    dispatcher = Dispatcher(pool, job, pending, total)
    while True:
        if progress:
            progress(
                Progress(
                    done=total - dispatcher.unfinished,
                    total=total,
                    winnable=counts[Verdict.WINNABLE],
                    unwinnable=counts[Verdict.UNWINNABLE],
                    unknown=counts[Verdict.UNKNOWN],
                    workers=pool.slots(),
                )
            )
        if not dispatcher.unfinished:
            return
        finished: list[Outcome | Abandoned] = []
        save_at = monotonic() + _SAVE_SECONDS
        try:
            while dispatcher.unfinished and monotonic() < save_at:
                finished += map(warnings.about, dispatcher.step())
            dispatcher.fill()  # no worker should wait for the disk
        finally:
            if finished:
                counts.update(_save(store, finished, job))


def _save(store: Store, finished: list[Outcome | Abandoned], job: Job) -> Counter[Verdict]:
    outcomes = [each for each in finished if isinstance(each, Outcome)]
    crashed = [crashed_row(each.seed) for each in finished if isinstance(each, Abandoned)]
    evidence = {each.seed: Kept(each.line, each.certificate) for each in outcomes if job.keeps}
    return store.save([*map(job.row_of, outcomes), *crashed], job, evidence)


class _Warnings:
    def __init__(self, numbering: Numbering) -> None:
        self._noun, self._left = numbering.noun, _MOST_WARNINGS

    def about(self, answer: Outcome | Abandoned) -> Outcome | Abandoned:
        """Log what went wrong, if anything did, and pass the answer on."""
        if isinstance(answer, Abandoned):
            consequence = "it counts as unknown unless already decided"
            _log.warning("Workers keep dying on %s %d; %s.", self._noun, answer.seed, consequence)
        elif (answer.warning or answer.was_short_of_memory) and self._left:
            self._left -= 1
            deal = f"{self._noun[0].upper()}{self._noun[1:]} {answer.seed}"
            last = "" if self._left else " No more such warnings follow."
            _log.warning("%s: %s.%s", deal, printable(answer.warning or _SHORT_OF_MEMORY), last)
        return answer
