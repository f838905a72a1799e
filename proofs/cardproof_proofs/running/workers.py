"""Work spread over processes."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from typing import Final, TypeVar

import click

from cardproof import machine
from cardproof.errors import CardproofError

Task = TypeVar("Task")
Done = TypeVar("Done")

_MOST_WINDOWS_JOBS: Final = 61  # a pool there refuses more
_WAIT_SECONDS: Final = 0.2  # on Windows, Ctrl-C does not end a wait


jobs_option = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(min=1),
    default=machine.cores,
    metavar="N",
    help="Processes to use.  [default: one for each core]",
)


def in_parallel(work: Callable[[Task], Done], tasks: Sequence[Task], jobs: int) -> Iterator[Done]:
    """The results as they finish. Even one job gets a process: Ctrl-C cannot stop a solver call."""
    if sys.platform == "win32":
        jobs = min(jobs, _MOST_WINDOWS_JOBS)
    others = set(multiprocessing.active_children())
    pool = ProcessPoolExecutor(
        max(1, min(jobs, len(tasks))),
        multiprocessing.get_context("spawn"),
        initializer=_depend_on_parent,
    )
    try:
        pending = [pool.submit(work, task) for task in tasks]
        while pending:
            done, _ = wait(pending, _WAIT_SECONDS, FIRST_COMPLETED)
            yield from (future.result() for future in pending if future in done)
            pending = [future for future in pending if future not in done]
    except BrokenProcessPool as error:
        raise CardproofError("a worker process died; if memory ran out, lower --jobs") from error
    finally:
        for worker in set(multiprocessing.active_children()) - others:
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _depend_on_parent() -> None:
    """The parent handles Ctrl-C. If it is killed, the worker must not run on."""

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=end_with_parent, daemon=True).start()
