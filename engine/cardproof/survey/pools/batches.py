"""The work that a worker does, and what the dispatcher needs of a pool of workers."""

from collections.abc import Callable, Sequence
from queue import SimpleQueue
from time import monotonic
from typing import Any, NamedTuple, Protocol

from cardproof.errors import CardproofError
from cardproof.survey.jobs.job import Task
from cardproof.survey.records import SurveyError


class Batch(NamedTuple):
    number: int
    task: Task[Any]
    seeds: Sequence[int]
    seconds: float
    """No deal is started after this time; the seeds left over go to other batches."""


class Finished(NamedTuple):
    """A batch has ended. Its seeds without an answer were not started."""

    number: int
    answers: list[Any]


class Delayed(NamedTuple):
    """A batch is past its time, and gives up every seed but the one that it is solving."""

    number: int
    answers: list[Any]
    seed: int


class Died(NamedTuple):
    """The process that held a batch is gone."""

    number: int


Report = Finished | Delayed | Died | SurveyError


class Pool(Protocol):
    reports: SimpleQueue[Report]
    batch_seconds: float
    """Long enough that sending a batch costs little beside solving it."""

    def slots(self) -> int:
        """How many batches can run at once just now."""

    def memory_limit(self) -> int:
        """The megabytes that every slot can use at once."""

    def submit(self, batch: Batch) -> None: ...

    def close(self) -> None: ...


def run_batch(batch: Batch, report_delay: Callable[[Delayed], object]) -> Finished | SurveyError:
    task, deadline = batch.task, monotonic() + batch.seconds
    answers: list[Any] = []
    is_delay_reported = False

    def heartbeat(*progress: object) -> None:
        nonlocal is_delay_reported
        if not is_delay_reported and monotonic() > deadline:
            is_delay_reported = True
            report_delay(Delayed(batch.number, answers.copy(), seed))

    for seed in batch.seeds:
        try:
            answers.append(task.attempt(seed, heartbeat))
        except CardproofError as error:
            return SurveyError(str(error))
        except Exception as error:
            deal = f"{task.numbering.noun} {seed}"
            return SurveyError(f"the {task.player or 'solver'} failed on {deal}: {error!r}")
        if monotonic() > deadline:
            break
    return Finished(batch.number, answers)
