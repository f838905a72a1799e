"""A pool made of the workers of a Dask cluster. Only a survey with a scheduler imports this."""

import asyncio
import logging
import pkgutil
import warnings
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from math import inf
from queue import SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import Any, Final
from uuid import uuid4

import distributed

from cardproof._version import VERSION
from cardproof.errors import quoted
from cardproof.survey.pools.batches import Batch, Delayed, Died, Finished, Report, run_batch
from cardproof.survey.pools.sizing import search_megabytes
from cardproof.survey.records import Outcome, SurveyError

CONNECT_SECONDS: Final = 10
ANSWER_SECONDS: Final = 30
NO_WORKER_SECONDS: Final = 60
_CENSUS_SECONDS: Final = 1.0
_CLOSE_SECONDS: Final = 3

_dask: Any = distributed  # little of it is annotated
_log = logging.getLogger("cardproof.survey")


class _Client(distributed.Client):
    def __del__(self) -> None:
        """Dask's own waits for a client that failed to start, and then prints a traceback."""


class ClusterPool:
    batch_seconds = 1.0

    def __init__(self, address: str, most_jobs: int | None) -> None:
        self.reports = SimpleQueue[Report]()
        self._address, self._most_jobs = address, most_jobs
        self._name = f"cardproof-{uuid4().hex}"
        self._futures: dict[int, Any] = {}  # Dask forgets a task when its future is dropped
        self._threads: dict[str, int] = {}
        self._counted_at, self._staffed_at = -inf, monotonic()
        try:
            _check_address(address)
            self._their_dask = _in_time(lambda: asyncio.run(_dask_version_at(address)))
        except Exception as error:
            raise SurveyError(
                f"cannot reach a Dask scheduler at {quoted(address)}: {_one_line(error)}"
            ) from error
        try:
            with warnings.catch_warnings(
                action="ignore", category=_dask.versions.VersionMismatchWarning
            ):
                connect = partial(_Client, address, timeout=CONNECT_SECONDS, set_as_default=False)
                self._client = _in_time(connect)
        except Exception as error:
            raise self._failure(error) from error
        try:
            self._ask(lambda client: client.subscribe_topic(self._name, self._on_delay))
            while not self.slots():
                sleep(_CENSUS_SECONDS / 4)
            if self._their_dask != _dask.__version__:
                # Some pairs of versions work together. Others drop every task without a word.
                self._ask(lambda client: client.submit(int, pure=False, priority=1).result())
                _log.warning("The Dask cluster at %s %s.", address, self._mismatch())
        except BaseException:
            self.close()
            raise

    def slots(self) -> int:
        if monotonic() - self._counted_at > _CENSUS_SECONDS:
            self._count_workers()
        threads = sum(self._threads.values())
        return min(threads, self._most_jobs or threads)

    def memory_limit(self) -> int:
        workers = self._ask(lambda client: client.sync(client.scheduler.identity))[
            "workers"
        ].values()
        shares = ((each["memory_limit"] or inf) / each["nthreads"] / 2**20 for each in workers)
        return search_megabytes(min(shares, default=inf))

    def submit(self, batch: Batch) -> None:
        # Bound beforehand, so that Dask does not search the seeds for task keys.
        task = partial(_run_on_worker, VERSION, self._name, batch)

        def send(client: Any) -> None:
            future = client.submit(task, key=f"{self._name}-{batch.number}")
            self._futures[batch.number] = future
            future.add_done_callback(partial(self._on_end, batch.number))

        self._ask(send)

    def close(self) -> None:
        self._futures.clear()
        with suppress(Exception):  # the scheduler may be gone
            self._client.close(timeout=_CLOSE_SECONDS)

    def _ask(self, question: Callable[[Any], Any]) -> Any:
        try:
            if self._client.status != "running":
                raise ConnectionError("the connection closed")
            return _in_time(partial(question, self._client))
        except Exception as error:
            raise self._failure(error) from error

    def _failure(self, error: BaseException) -> SurveyError:
        cluster = f"the Dask cluster at {self._address}"
        if self._their_dask != _dask.__version__:
            return SurveyError(f"{cluster} {self._mismatch()} (it failed: {_one_line(error)})")
        return SurveyError(f"{cluster} failed: {_one_line(error)}")

    def _mismatch(self) -> str:
        return (
            f"runs Dask {self._their_dask}, and this machine has {_dask.__version__}; "
            "install the same version on both"
        )

    def _count_workers(self) -> None:
        threads = self._ask(lambda client: client.nthreads())
        versions = {}
        if newcomers := list(threads.keys() - self._threads.keys()):
            # A function of the standard library runs whatever the worker has installed.
            ask = partial(pkgutil.resolve_name, "cardproof:__version__")
            versions = self._ask(
                lambda client: client.run(ask, workers=newcomers, on_error="return")
            )
        for worker, version in versions.items():
            if isinstance(version, OSError):  # it has just gone
                del threads[worker]
            elif version != VERSION:
                raise _refusal(worker, version, VERSION)
        self._threads, self._counted_at = threads, monotonic()
        if threads:
            self._staffed_at = self._counted_at
        elif self._counted_at - self._staffed_at > NO_WORKER_SECONDS:
            raise SurveyError(
                f"the Dask cluster at {self._address} has had no workers for {NO_WORKER_SECONDS} s"
            )

    def _on_delay(self, event: tuple[float, Any]) -> None:
        _, (number, outcomes, seed) = event
        self.reports.put(Delayed(number, [Outcome(*outcome) for outcome in outcomes], seed))

    def _on_end(self, number: int, future: Any) -> None:
        if self._futures.pop(number, None) is None:
            return
        try:
            self.reports.put(future.result())
        except _dask.KilledWorker:  # Dask has already tried it on other workers
            self.reports.put(Died(number))
        except BaseException as error:  # cancellation too; nobody sees what this thread raises
            self.reports.put(self._failure(error))


def _in_time(call: Callable[[], Any]) -> Any:
    """Dask waits for ever on a peer that is frozen, since its connection stays open."""
    answer = Future[Any]()

    def work() -> None:
        try:
            answer.set_result(call())
        except BaseException as error:
            answer.set_exception(error)

    Thread(target=work, daemon=True).start()  # an executor's thread would hold up the exit
    if not wait([answer], ANSWER_SECONDS).done:
        raise TimeoutError(f"it gave no answer for {ANSWER_SECONDS} s")
    return answer.result()


async def _dask_version_at(address: str) -> str:
    """Asked without a `Client`, which may fail to start against another version."""
    security = _dask.Security().get_connection_args("client")
    async with _dask.rpc(address, timeout=CONNECT_SECONDS, connection_args=security) as scheduler:
        return str((await scheduler.versions())["packages"]["distributed"])


def _check_address(address: str) -> None:
    """A client that is given a malformed address hangs the process on its way out."""
    _, port = _dask.comm.get_address_host_port(_dask.comm.resolve_address(address))
    if not 0 < port < 2**16:
        raise ValueError(f"there is no port {port}")


def _run_on_worker(version: str, topic: str, batch: Batch) -> Finished | SurveyError:
    worker = _dask.get_worker()
    if version != VERSION:  # it may have joined since the last census
        return _refusal(worker.address, VERSION, version)

    def report_delay(report: Delayed) -> None:
        worker.log_event(topic, [report.number, list(map(list, report.answers)), report.seed])

    return run_batch(batch, report_delay)


def _refusal(worker: str, found: object, wanted: str) -> SurveyError:
    installed = f"cardproof {found}" if isinstance(found, str) else "no working cardproof"
    return SurveyError(f"the worker at {worker} has {installed}; this survey needs {wanted}")


def _one_line(error: BaseException) -> str:
    return str(error).strip().partition("\n")[0] or type(error).__name__
